package weir.ui.welcome;

import java.util.function.Consumer;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Source;
import weir.model.UsageException;
import weir.secrets.Secrets;

/**
 * A field for a connection string. It is parsed and handed on as soon as it is pasted or left, so that no password
 * stays in view.
 */
final class UrlField extends TextField {
    private final Consumer<@Nullable Source> taken;
    private Consumer<String> refused = _ -> {};
    private String parsedText = "";

    /** The consumer gets null when the field is emptied, and decides what the field shows next. */
    UrlField(String id, String prompt, Consumer<@Nullable Source> taken) {
        this.taken = taken;
        setId(id);
        setPromptText(prompt);
        focusedProperty().subscribe((_, focused) -> {
            if (!focused) {
                parseOrReport();
            }
        });
    }

    void setOnRefused(Consumer<String> sentence) {
        refused = sentence;
    }

    @Override
    public void paste() {
        // A whole address replaces whatever was there.
        selectAll();
        super.paste();
        parseOrReport();
    }

    /** Sets text that is not to be parsed again. */
    void setParsedText(String text) {
        parsedText = text;
        setText(text);
    }

    /** @throws UsageException if the text is no connection string */
    void parse() {
        String text = getText();
        if (text.equals(parsedText)) {
            return;
        }
        try {
            taken.accept(text.isBlank() ? null : Source.parse(text));
            refused.accept("");
        } catch (UsageException wrong) {
            if (Secrets.hide(text).equals(text)) {
                throw wrong;
            }
            setText(parsedText);
            throw new UsageException(wrong.getMessage() + " It held a password, so it was cleared.");
        }
    }

    private void parseOrReport() {
        try {
            parse();
        } catch (UsageException wrong) {
            refused.accept(String.valueOf(wrong.getMessage()));
        }
    }
}
