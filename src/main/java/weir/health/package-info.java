/** The doctor: checks of indexes, vacuum, locks and rights. */
package weir.health;
