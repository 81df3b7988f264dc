/** The Health tab: findings about the queue's indexes, vacuum, locks and rights. */
package weir.ui.health;
