/** Records a watch, and reads its past back. */
package weir.history;
