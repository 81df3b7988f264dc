/** The demo's controls. */
package weir.ui.demo;
