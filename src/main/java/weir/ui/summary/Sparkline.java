package weir.ui.summary;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import weir.model.ChartSample;
import weir.model.Format;
import weir.model.Timeline;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;

/** The last minutes of a backlog, from zero to its peak. Time in which nothing was read stays blank. */
final class Sparkline extends VBox {
    private static final Duration SPAN = Duration.ofMinutes(5);
    private static final double WIDTH = 240;
    private static final double HEIGHT = 40;

    private final Path watched = Nodes.styled(new Path(), "spark-line");
    private final Path reconstructed = Nodes.styled(new Path(), "spark-line", "reconstructed");
    private final Label caption = Nodes.label("", "muted", "small");

    Sparkline() {
        Pane plot = Nodes.styled(new Pane(reconstructed, watched), "spark-plot");
        plot.setMinSize(WIDTH, HEIGHT);
        watched.setManaged(false);
        reconstructed.setManaged(false);
        setSpacing(3);
        setMinWidth(WIDTH);
        setMaxHeight(USE_PREF_SIZE);
        Hint.set(this, "A dashed line is worked out from the table's timestamps. A blank was not read.");
        getChildren().addAll(plot, caption);
    }

    void show(Timeline timeline, long now) {
        long start = now - SPAN.toMillis();
        List<ChartSample> samples = timeline.subList(timeline.indexAt(start), timeline.size());
        double peak = samples.stream()
                .mapToDouble(Sparkline::backlog)
                .filter(Double::isFinite)
                .max()
                .orElse(Double.NaN);
        caption.setText("Backlog, last " + SPAN.toMinutes() + " min: "
                + (Double.isNaN(peak) ? "unknown" : "peak " + Format.count(Math.round(peak))));
        watched.getElements().setAll(line(samples, false, start, peak));
        reconstructed.getElements().setAll(line(samples, true, start, peak));
    }

    private static List<PathElement> line(List<ChartSample> samples, boolean reconstructed, long start, double peak) {
        List<PathElement> line = new ArrayList<>();
        boolean joined = false;
        for (ChartSample sample : samples) {
            double backlog = sample.reconstructed() == reconstructed ? backlog(sample) : Double.NaN;
            double x = WIDTH * (sample.millis() - start) / SPAN.toMillis();
            double y = HEIGHT - 1 - (HEIGHT - 3) * backlog / Math.max(1, peak);
            if (!Double.isNaN(backlog)) {
                line.add(joined ? new LineTo(x, y) : new MoveTo(x, y));
            }
            joined = !Double.isNaN(backlog);
        }
        return line;
    }

    /** Expired leases are unknown where a table has no leases, and in a reconstruction. */
    private static double backlog(ChartSample sample) {
        return sample.queued() + (Float.isNaN(sample.expired()) ? 0 : sample.expired());
    }
}
