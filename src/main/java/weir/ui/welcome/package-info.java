/** The welcome screen: saved connections and the connection form. */
package weir.ui.welcome;
