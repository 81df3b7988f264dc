/** The Jobs tab: a filtered list that loads as it scrolls. */
package weir.ui.jobs;
