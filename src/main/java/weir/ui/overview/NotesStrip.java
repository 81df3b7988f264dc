package weir.ui.overview;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import weir.model.Reading;
import weir.ui.kit.Nodes;

/** What Weir cannot see or has not counted yet. It takes one line until it is opened, and none if all is well. */
final class NotesStrip extends HBox {
    private final ProgressBar bar = new ProgressBar(0);
    private final Label progress = new Label("", bar);
    private final Label text = Nodes.message("muted");
    private final Hyperlink more = new Hyperlink();
    private List<String> notes = List.of();
    private boolean opened;

    NotesStrip() {
        setId("notes");
        getStyleClass().add("notes");
        text.setGraphic(Nodes.icon(Feather.INFO));
        progress.setMinWidth(USE_PREF_SIZE);
        more.setMinWidth(USE_PREF_SIZE);
        more.setOnAction(_ -> {
            opened = !opened;
            showText();
        });
        setMinHeight(USE_PREF_SIZE);
    }

    void show(Reading reading, List<String> ofHistory) {
        boolean counting = reading.progress() < 1;
        notes = Stream.concat(ofHistory.stream(), reading.notes().stream()).toList();
        bar.setProgress(reading.progress());
        progress.setText("First count of the table: " + (int) (100 * reading.progress()) + "%");
        Nodes.setShown(progress, counting);
        Nodes.setShown(this, counting || !notes.isEmpty());
        // Most queues never need these controls, and styling them would slow every start.
        if (isVisible() && getChildren().isEmpty()) {
            getChildren().addAll(progress, text, more);
        }
        showText();
    }

    private void showText() {
        text.setText(String.join("\n", opened ? notes : notes.stream().limit(1).toList()));
        more.setText(opened ? "Show less" : (notes.size() - 1) + " more");

        Nodes.setShown(more, notes.size() > 1);
    }
}
