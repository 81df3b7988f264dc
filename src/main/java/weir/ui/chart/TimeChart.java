package weir.ui.chart;

import java.util.List;
import javafx.scene.layout.VBox;
import weir.scale.ChartUnit;
import weir.ui.kit.Nodes;

/** Series over time, under a legend. Charts with one {@link TimeView} zoom, pan and point together. */
public final class TimeChart<T> extends VBox {
    public static final String HELP = Gestures.HELP;

    private final PlotArea<T> area;

    /** The series are those that the legend and the crosshair list, in that order. */
    public TimeChart(String name, TimeView view, ChartUnit unit, List<Series<T>> series) {

        area = new PlotArea<>(name, view, unit, series);
        getStyleClass().add("time-chart");
        Nodes.addStylesheet(this, TimeChart.class, "chart.css");
        getChildren().addAll(area.legend(), Nodes.growing(area));
    }

    /** Draws with that many times the screen's pixels, since a snapshot would only stretch the canvas. */
    public void magnify(int times) {
        area.magnify(times);
    }

    /** Replaces what is drawn. Later layers lie over earlier ones. */
    public void show(ChartPoints<T> points, List<Layer<T>> layers) {

        area.show(points, layers);
    }
}
