package weir.ui.search;

import atlantafx.base.controls.Spacer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.jobs.JobRow;
import weir.model.Dimension;
import weir.model.JobState;
import weir.ui.kit.Nodes;
import weir.ui.kit.StateBadge;
import weir.ui.reading.JobTexts;

/** Draws a search result: two lines for a job, one for a link to a list. */
final class ResultCell extends ListCell<ResultLine> {
    private final Label title = Nodes.label("", "strong");
    private final StateBadge state = new StateBadge(JobState.OTHER);
    private final Label detail = Nodes.label("", "muted", "small");
    private final VBox lines = new VBox(1, new HBox(10, title, new Spacer(), state), detail);

    ResultCell(Consumer<ResultLine> open) {
        state.setMinWidth(USE_PREF_SIZE);
        lines.setAlignment(Pos.CENTER_LEFT);
        lines.prefWidthProperty().bind(widthProperty().subtract(24));
        setPrefWidth(0);
        setOnMouseClicked(_ -> {
            if (!isEmpty()) {
                open.accept(getItem());
            }
        });
    }

    @Override
    protected void updateItem(@Nullable ResultLine result, boolean empty) {
        super.updateItem(result, empty);
        setText(result instanceof ResultLine.Listing listing ? listing.title() : null);
        setAccessibleText(null);
        switch (result) {
            case null -> setGraphic(null);
            case ResultLine.Listing _ -> setGraphic(Nodes.icon(Feather.LIST));
            case ResultLine.Job(JobRow job) -> {
                title.setText(JobTexts.name(job));
                state.show(job.state(), job.stateText());
                Stream<String> names = job.filterValues().stream().map(Dimension.Value::name);
                detail.setText(Stream.concat(
                                names,
                                Stream.of(
                                        job.name(Dimension.QUEUE),
                                        JobTexts.ago(job.enqueuedAt(), job.readAt()),
                                        job.errorLine(),
                                        job.payload()))
                        .filter(part -> part != null && !part.isEmpty())
                        .collect(Collectors.joining("  ·  ")));
                setGraphic(lines);
                setAccessibleText(title.getText() + ", " + state.getText() + ", " + detail.getText());
            }
        }
    }
}
