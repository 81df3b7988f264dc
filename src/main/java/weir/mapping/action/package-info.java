/** Turns a mapping's {@code actions} into SQL for its table. */
package weir.mapping.action;
