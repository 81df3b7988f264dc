package weir.ui.chart;

import java.util.List;
import java.util.Optional;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.transform.Transform;
import org.jspecify.annotations.Nullable;
import weir.scale.ChartUnit;
import weir.scale.TimeRange;
import weir.ui.chart.Layer.Drawing;
import weir.ui.kit.Nodes;

/**
 * Series over time, under a legend. Charts with one {@link TimeView} zoom, pan and point together. A chart redraws at
 * most once a frame, and only when its data, range, size or theme has changed.
 */
public final class TimeChart<T> extends VBox {
    public static final String HELP = "Drag to zoom, or use the wheel. Left and right arrows pan, plus and minus zoom,"
            + " Shift with an arrow moves the crosshair, and Escape or a double click goes back to live.";

    /** A level is brought into view if that takes no more than this many times the data's height. */
    private static final double MAX_LEVEL_FACTOR = 3;

    private static final double HEADROOM = 1.02;

    private final TimeView view;
    private final ChartUnit unit;
    private final List<Series<T>> series;
    private final Legend<T> legend;
    private final Canvas canvas = new Canvas();
    private final Palette palette = new Palette(this::redraw);

    private final Pane area = new Pane() {
        @Override
        protected void layoutChildren() {
            drawIfOutdated();
        }
    };
    private final Gestures gestures;
    private final Crosshair<T> crosshair;
    private ChartPoints<T> points = new ChartPoints<>(List.of(), _ -> 0, _ -> false);
    private List<Layer<T>> layers = List.of();
    private @Nullable PixelColumns<T> lastColumns;
    private @Nullable Plot plot;
    private int magnification = 1;
    private boolean outdated;

    /** The series are those that the legend and the crosshair list, in that order. */
    public TimeChart(String name, TimeView view, ChartUnit unit, List<Series<T>> series) {
        this.view = view;
        this.unit = unit;
        this.series = series;
        legend = new Legend<>(series, unit, this::redraw);

        gestures = new Gestures(area, view);
        crosshair = new Crosshair<>(series, unit);
        canvas.setManaged(false);
        area.getChildren().addAll(palette, canvas, gestures.selection(), crosshair);
        area.getStyleClass().addAll("plot-area", "focus-ring");
        area.setMinSize(0, 0);
        area.setPrefSize(200, 60);
        area.setFocusTraversable(true);
        area.setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        area.setAccessibleText(name + " chart");
        area.setAccessibleHelp(HELP);
        getStyleClass().add("time-chart");
        Nodes.addStylesheet(this, TimeChart.class, "chart.css");
        getChildren().addAll(legend, Nodes.growing(area));
        view.subscribe(_ -> redraw());
        view.zone().subscribe(_ -> redraw());
        view.crosshair().subscribe(_ -> placeCrosshair());
    }

    /** Replaces what is drawn. Later layers lie over earlier ones. */
    public void show(ChartPoints<T> newPoints, List<Layer<T>> newLayers) {
        points = newPoints;
        layers = newLayers;
        placeCrosshair();
        redraw();
    }

    /** Draws with that many times the screen's pixels, since a snapshot would only stretch the canvas. */
    public void magnify(int times) {
        magnification = times;
        canvas.getTransforms().setAll(List.of(Transform.scale(1.0 / times, 1.0 / times)));
        redraw();
    }

    private void redraw() {
        outdated = true;
        area.requestLayout();
    }

    private void drawIfOutdated() {
        double width = magnification * area.getWidth();
        double height = magnification * area.getHeight();
        if (outdated || canvas.getWidth() != width || canvas.getHeight() != height) {
            outdated = false;
            canvas.setWidth(width);
            canvas.setHeight(height);
            draw();
        }
    }

    private void draw() {
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.setTransform(magnification, 0, 0, magnification, 0, 0);
        graphics.clearRect(0, 0, area.getWidth(), area.getHeight());
        double em = palette.font().getSize();
        double left = Math.round(4.2 * em);
        double top = Math.round(1.6 * em);
        double width = Math.floor(area.getWidth() - left - em);
        double height = Math.floor(area.getHeight() - top - 1.9 * em);
        if (width < em || height < em) {
            return;
        }
        TimeRange range = view.getValue();
        PixelColumns<T> columns = new PixelColumns<>(points, range, width, lastColumns);
        lastColumns = columns;
        List<Drawing> drawings = layers.stream()
                .map(layer -> layer.prepare(columns, legend::isShown))
                .toList();
        Axes axes = new Axes(peak(drawings), unit, range, view.zone().getValue(), width / em, height / em);
        Rectangle2D inside = new Rectangle2D(left, top, width, height);
        Plot drawn = new Plot(graphics, palette, inside, range, axes.values().end());
        axes.drawGrid(drawn);
        Coverage.of(columns, this::isKnown, view.now()).draw(drawn);
        drawings.forEach(drawing -> drawing.paint().accept(drawn));
        drawn.trim();
        view.markers().stream()
                .filter(marker -> range.contains(marker.millis()))
                .forEach(drawn::mark);
        axes.drawLabels(drawn);
        plot = drawn;
        gestures.drawn(drawn);
        placeCrosshair();
    }

    private static double peak(List<Drawing> drawings) {
        double data = drawings.stream().mapToDouble(Drawing::peak).max().orElse(0);
        return drawings.stream()
                        .mapToDouble(Drawing::level)
                        .filter(level -> level <= MAX_LEVEL_FACTOR * data)
                        .reduce(data, Math::max)
                * HEADROOM;
    }

    private boolean isKnown(T point) {
        return Series.anyKnown(series, point);
    }

    private void placeCrosshair() {
        Long pointed = view.crosshair().get();
        // The future has no readings, so the crosshair stops at the present.
        long millis = pointed == null ? 0 : Math.min(pointed, view.now());
        if (pointed == null || plot == null || !plot.range().contains(millis)) {
            crosshair.setVisible(false);
            legend.show(points.all().isEmpty() ? null : points.all().getLast(), false);
            return;
        }
        Optional<T> point = points.at(millis, Math.max(1_500, plot.range().length() / 500), this::isKnown);
        legend.show(point.orElse(null), true);
        crosshair.show(plot, points, millis, point, view.zone().getValue(), view.markers());
        crosshair.setReadoutVisible(gestures.isPointing());
        crosshair.setVisible(true);
    }
}
