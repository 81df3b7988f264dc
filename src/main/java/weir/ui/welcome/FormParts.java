package weir.ui.welcome;

import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import weir.ui.kit.Nodes;

/** The pieces that the connection form's pages are made of. */
final class FormParts {
    private FormParts() {}

    static TextField field(String id, String prompt) {
        return prepared(new TextField(), id, prompt);
    }

    static <T extends TextField> T prepared(T field, String id, String prompt) {
        field.setId(id);
        field.setPromptText(prompt);
        return field;
    }

    static <T> ComboBox<T> choice(String id, List<T> values, Function<T, String> words) {
        ComboBox<T> box = Nodes.choice(values, words);
        box.setId(id);
        box.setMaxWidth(Double.MAX_VALUE);
        return box;
    }

    /** The width is a share of the row's. */
    static Node labelled(String text, Node control, int width) {
        Label label = Nodes.label(text, "muted", "small");
        label.setLabelFor(control);
        VBox box = new VBox(3, label, control);
        box.setPrefWidth(50.0 * width);
        box.setMinWidth(0);
        HBox.setHgrow(box, Priority.ALWAYS);
        return box;
    }

    static Node row(Node... boxes) {
        return new HBox(10, boxes);
    }
}
