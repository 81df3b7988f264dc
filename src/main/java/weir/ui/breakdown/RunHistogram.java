package weir.ui.breakdown;

import atlantafx.base.controls.Spacer;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import weir.model.Format;
import weir.model.TimeHistogram;
import weir.model.TimeHistogram.Bar;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;

/** How many attempts took each length of time, as bars on a scale that grows by ratios. */
final class RunHistogram extends VBox {
    private static final int MAX_BARS = 24;

    /** So that a few slow runs still show beside thousands. */
    private static final double MIN_PIXELS = 2;

    private final Label summary = Nodes.paragraph("", "muted", "small");
    private final HBox columns = Nodes.hbox("histogram-bars");
    private final Label shortest = Nodes.label("", "muted", "small");
    private final Label middle = Nodes.label("", "muted", "small");
    private final Label longest = Nodes.label("", "muted", "small");

    RunHistogram() {
        setId("run-histogram");
        setSpacing(4);
        columns.setMinSize(0, 0);
        columns.setPrefSize(0, 0);
        getChildren()
                .addAll(
                        summary,
                        Nodes.growing(columns),
                        Nodes.row(4, shortest, new Spacer(), middle, new Spacer(), longest));
    }

    void show(TimeHistogram runs) {
        List<Bar> bars = runs.bars(MAX_BARS);
        summary.setText(
                bars.isEmpty()
                        ? "No attempt could be timed."
                        : Format.counted(runs.total(), "attempt") + "\np50 ≈" + Format.runTime(runs.percentile(0.5))
                                + ", p95 ≈" + Format.runTime(runs.percentile(0.95)));
        shortest.setText(bars.isEmpty() ? "" : Format.runTime(bars.getFirst().from()));
        Bar central = bars.size() < 4 ? null : bars.get(bars.size() / 2);
        middle.setText(
                central == null
                        ? ""
                        : Format.runTime(bars.size() % 2 == 0 ? central.from() : (central.from() + central.to()) / 2));
        longest.setText(bars.isEmpty() ? "" : Format.runTime(bars.getLast().to()));
        // Columns are kept, so that a tooltip stays while its bar changes.
        while (columns.getChildren().size() < bars.size()) {
            columns.getChildren().add(column());
        }
        columns.getChildren().remove(bars.size(), columns.getChildren().size());
        long most = bars.stream().mapToLong(Bar::count).max().orElse(1);
        for (int index = 0; index < bars.size(); index++) {
            Bar bar = bars.get(index);
            StackPane column = (StackPane) columns.getChildren().get(index);
            Hint.set(column, bar.label() + ": " + Format.counted(bar.count(), "attempt"));
            ((Region) column.getChildren().getFirst())
                    .maxHeightProperty()
                    .bind(columns.heightProperty()
                            .map(height -> bar.count() == 0
                                    ? 0
                                    : Math.max(
                                            MIN_PIXELS, height.doubleValue() * (double) bar.count() / (double) most)));
        }
    }

    private static StackPane column() {
        StackPane column = Nodes.growing(new StackPane(Nodes.styled(new Region(), "histogram-bar")));
        column.setAlignment(Pos.BOTTOM_CENTER);
        column.setSnapToPixel(false);
        return column;
    }
}
