package weir.ui.chart;

/** Something that happened at one time, shown on every chart of a view and told in the crosshair's readout. */
public record Marker(long millis, String text, boolean alarming) {}
