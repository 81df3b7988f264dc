package weir.ui.reading;

import org.controlsfx.control.textfield.CustomTextField;
import org.jspecify.annotations.Nullable;
import weir.model.Field;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** One typed part of a filter, with its name inside. It asks to be applied on Enter, and when it is left changed. */
public final class FilterField extends CustomTextField {
    private final Runnable apply;
    private String applied = "";
    private @Nullable Suggestions suggestions;

    public FilterField(String name, String examples, double width, Runnable apply) {
        this.apply = apply;
        setId("filter-" + name.replace(' ', '-'));
        setLeft(Nodes.label(name));
        setAccessibleText(name);
        textProperty().subscribe(text -> Hint.set(this, text.isEmpty() ? name + ": " + examples : text));
        setPromptText(examples);
        setPrefWidth(width);
        setOnAction(_ -> apply.run());
        focusedProperty().subscribe((_, focused) -> {
            if (!focused && edited() != null) {
                apply.run();
            }
        });
    }

    public FilterField suggesting(QueueContext context, Field column) {
        suggestions = new Suggestions(context, column, this, apply);
        return this;
    }

    /** Shows the text that stands for the filter in force. */
    public void show(@Nullable String text) {
        applied = text == null ? "" : text;
        if (suggestions != null) {
            suggestions.setApplied(applied);
        }
        if (!getText().equals(applied)) {
            setText(applied);
            // A long value shows its start, unless someone is typing at its end.
            positionCaret(isFocused() ? applied.length() : 0);
        }
    }

    /** Null unless the text differs from the filter in force. */
    public @Nullable String edited() {
        return getText().equals(applied) ? null : getText();
    }
}
