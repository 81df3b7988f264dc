/** What all screens share: the open queue's context, background work, notices and small controls. */
package weir.ui.kit;
