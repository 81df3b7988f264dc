package weir.ui.summary;

import atlantafx.base.controls.Spacer;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import weir.db.saved.Profile;
import weir.model.Snapshot;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;

/** Every open queue's verdict on one screen. Rows keep their order, so that none moves from under the pointer. */
public final class SummaryScreen extends BorderPane {
    /** The snapshot is empty while the queue is being connected to. */
    public record Entry(Profile profile, ObservableValue<Optional<Snapshot>> snapshot, Runnable open, Runnable close) {}

    private final VBox list = Nodes.vbox("screen");
    private final ScrollPane scroller = Nodes.scrolling(list);
    private final Node none =
            Placeholder.empty(Feather.LAYERS, "No queue is open", "Each queue that you open gets a line here.");
    private final ObservableValue<ZoneId> zone;

    public SummaryScreen(ObservableValue<ZoneId> zone, Runnable openAnother, Runnable openAllSaved) {
        this.zone = zone;
        Nodes.addStylesheet(this, SummaryScreen.class, "summary.css");
        setTop(Nodes.hbox(
                "header-bar",
                Nodes.label("All open queues", "summary-title"),
                new Spacer(),
                Nodes.button("Open all saved", openAllSaved),
                Nodes.button("Open another…", openAnother)));
    }

    public void show(List<Entry> entries) {
        List<SummaryRow> rows =
                entries.stream().map(entry -> new SummaryRow(entry, zone)).toList();
        list.getChildren().setAll(rows);
        setCenter(rows.isEmpty() ? none : scroller);
        // A scroll pane adds its content to the scene only once CSS has been applied.
        applyCss();
        rows.stream().findFirst().ifPresent(SummaryRow::requestFocus);
    }
}
