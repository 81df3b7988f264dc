/** Time charts, drawn on a canvas. */
package weir.ui.chart;
