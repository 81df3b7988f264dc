package weir.ui.chart;

import java.util.List;
import java.util.Optional;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import javafx.scene.transform.Transform;
import org.jspecify.annotations.Nullable;
import weir.scale.ChartUnit;
import weir.scale.TimeRange;
import weir.ui.chart.Layer.Drawing;

/** A chart's canvas. It redraws at most once a frame, and only when its data, range, size or theme has changed. */
final class PlotArea<T> extends Region {
    /** A level is brought into view if that takes no more than this many times the data's height. */
    private static final double MAX_LEVEL_FACTOR = 3;

    private static final double HEADROOM = 1.02;

    private final TimeView view;
    private final ChartUnit unit;
    private final List<Series<T>> series;
    private final Legend<T> legend;
    private final Canvas canvas = new Canvas();
    private final Palette palette = new Palette(this::redraw);

    private final Gestures gestures;
    private ChartPoints<T> points = new ChartPoints<>(List.of(), _ -> 0, _ -> false);
    private List<Layer<T>> layers = List.of();
    private @Nullable PixelColumns<T> lastColumns;
    private @Nullable Plot plot;
    private @Nullable Crosshair<T> crosshair;
    private int magnification = 1;
    private boolean outdated;

    PlotArea(String name, TimeView view, ChartUnit unit, List<Series<T>> series) {
        this.view = view;
        this.unit = unit;
        this.series = series;
        legend = new Legend<>(series, unit, this::redraw);

        gestures = new Gestures(this, view);
        canvas.setManaged(false);
        getChildren().addAll(palette, canvas, gestures.selection());
        getStyleClass().addAll("plot-area", "focus-ring");
        setMinSize(0, 0);
        setPrefSize(200, 60);
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setAccessibleText(name + " chart");
        setAccessibleHelp(Gestures.HELP);
        view.subscribe(_ -> redraw());
        view.zone().subscribe(_ -> redraw());
        view.crosshair().subscribe(_ -> placeCrosshair());
    }

    Legend<T> legend() {
        return legend;
    }

    void show(ChartPoints<T> newPoints, List<Layer<T>> newLayers) {
        points = newPoints;
        layers = newLayers;
        placeCrosshair();
        redraw();
    }

    void magnify(int times) {
        magnification = times;
        canvas.getTransforms().setAll(List.of(Transform.scale(1.0 / times, 1.0 / times)));
        redraw();
    }

    private void redraw() {
        outdated = true;
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double width = magnification * getWidth();
        double height = magnification * getHeight();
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
        graphics.clearRect(0, 0, getWidth(), getHeight());
        double em = palette.font().getSize();
        double left = Math.round(4.2 * em);
        double top = Math.round(1.6 * em);
        double width = Math.floor(getWidth() - left - em);
        double height = Math.floor(getHeight() - top - 1.9 * em);
        if (width < em || height < em) {
            return;
        }
        TimeRange range = view.getValue();
        PixelColumns<T> columns = new PixelColumns<>(points, range, width, lastColumns);
        lastColumns = columns;
        List<Drawing> drawings = layers.stream()
                .map(layer -> layer.prepare(columns, legend::isShown))
                .toList();
        Axes axes = Axes.fitting(peak(drawings), unit, range, view.zone().getValue(), width / em, height / em);
        Plot drawn = new Plot(
                graphics,
                palette,
                new Rectangle2D(left, top, width, height),
                range,
                axes.values().end());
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
            if (crosshair != null) {
                crosshair.setVisible(false);
            }
            legend.show(points.all().isEmpty() ? null : points.all().getLast(), false);
            return;
        }
        Optional<T> point = points.at(millis, Math.max(1_500, plot.range().length() / 500), this::isKnown);
        legend.show(point.orElse(null), true);
        if (crosshair == null) {
            crosshair = new Crosshair<>(series, unit);
            getChildren().add(crosshair);
            crosshair.applyCss();
        }
        crosshair.show(plot, points, millis, point, view.zone().getValue(), view.markers());
        crosshair.setReadoutVisible(gestures.isPointing());
        crosshair.setVisible(true);
    }
}
