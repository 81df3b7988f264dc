package weir.ui.reading;

import atlantafx.base.theme.Tweaks;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.StateBadge;

/** A column of {@link LiveRow}s. It takes a share of the spare width unless it is {@link #narrow}. */
public final class LiveColumn<T> extends TableColumn<LiveRow<T>, T> {
    public LiveColumn(String title, double width, BiConsumer<TableCell<LiveRow<T>, T>, T> show) {
        super(title);
        setPrefWidth(width);
        setMinWidth(60);
        setSortable(false);
        setCellValueFactory(cell -> cell.getValue().value());
        setCellFactory(_ -> {
            TableCell<LiveRow<T>, T> cell = new TableCell<>() {
                @Override
                protected void updateItem(@Nullable T value, boolean empty) {
                    super.updateItem(value, empty);
                    if (empty || value == null) {
                        setText(null);
                        setGraphic(null);
                    } else {
                        show.accept(this, value);
                    }
                }
            };
            Hint.whenTruncated(cell);
            return cell;
        });
    }

    public static <T> LiveColumn<T> text(String title, double width, Function<T, @Nullable String> text) {
        return new LiveColumn<>(title, width, (cell, value) -> cell.setText(text.apply(value)));
    }

    public static <T> LiveColumn<T> number(String title, double width, Function<T, @Nullable String> text) {
        LiveColumn<T> column = narrow(title, width, text);
        column.getStyleClass().addAll(Tweaks.ALIGN_RIGHT, "number");
        return column;
    }

    /** A column that needs its width and no more. */
    public static <T> LiveColumn<T> narrow(String title, double width, Function<T, @Nullable String> text) {
        LiveColumn<T> column = text(title, width, text);
        return column.keepingWidth();
    }

    public static LiveColumn<JobRow> state() {
        LiveColumn<JobRow> column = new LiveColumn<>("State", 122, (cell, job) -> {
            StateBadge badge = cell.getGraphic() instanceof StateBadge kept ? kept : new StateBadge(job.state());
            badge.show(job.state(), JobTexts.state(job));
            Nodes.setTone(badge, job.leaseExpired() ? "warn" : "");
            cell.setGraphic(badge);
        });
        return column.keepingWidth();
    }

    public LiveColumn<T> keepingWidth() {
        setMinWidth(getPrefWidth());
        setMaxWidth(getPrefWidth() * 1.1);
        return this;
    }

    /** Defines what the column shows, in a tooltip on its heading. */
    public LiveColumn<T> explained(String definition) {
        // The heading is built with the skin, and again whenever the columns change.
        tableViewProperty().flatMap(Node::hoverProperty).subscribe(hovered -> {
            if (Boolean.TRUE.equals(hovered) && getStyleableNode() != null) {
                Hint.set(getStyleableNode(), definition);
            }
        });
        return this;
    }
}
