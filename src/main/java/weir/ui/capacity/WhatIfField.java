package weir.ui.capacity;

import atlantafx.base.theme.Styles;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.model.UsageException;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;

/** A labelled field of the what-if. Left empty, it means what its prompt says. */
final class WhatIfField extends VBox {
    private final TextField field = new TextField();
    private final Label label;

    WhatIfField(String id, String name, String prompt, String help, Runnable changed) {
        label = Nodes.label(name, "muted", "small");
        label.setLabelFor(field);
        field.setId(id);
        field.setPromptText(prompt);
        field.setPrefColumnCount(6);
        Hint.set(field, help);

        field.textProperty().subscribe((_, _) -> {
            field.pseudoClassStateChanged(Styles.STATE_DANGER, false);
            changed.run();
        });
        getStyleClass().add("entry");
        getChildren().addAll(label, field);
        HBox.setHgrow(this, Priority.ALWAYS);
    }

    void setName(String name) {
        label.setText(name);
    }

    void setPrompt(String prompt) {
        field.setPromptText(prompt);
    }

    /** Null if it is empty. A value that cannot be read marks the field, and is thrown on. */
    <T> @Nullable T read(Function<String, T> reader) {
        try {
            return field.getText().isBlank() ? null : reader.apply(field.getText());
        } catch (UsageException wrong) {
            field.pseudoClassStateChanged(Styles.STATE_DANGER, true);
            throw wrong;
        }
    }
}
