/** Follows the jobs of an action afterwards, to tell whether it did any good. */
package weir.action.follow;
