package weir.ui.welcome;

import java.util.function.Consumer;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Source;
import weir.model.UsageException;
import weir.secrets.Secrets;

/** Takes a connection string, and gives it up as soon as it is pasted or left, so that no password stays in view. */
final class UrlField extends TextField {
    private final Consumer<@Nullable Source> taken;
    private Consumer<String> refused = _ -> {};
    private String settled = "";

    /** The consumer gets null when the field is emptied, and decides what the field shows next. */
    UrlField(String id, String prompt, Consumer<@Nullable Source> taken) {
        this.taken = taken;
        setId(id);
        setPromptText(prompt);
        focusedProperty().subscribe((_, focused) -> {
            if (!focused) {
                takeOrReport();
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
        takeOrReport();
    }

    /** Shows text that has no need to be read again. */
    void showQuietly(String text) {
        settled = text;
        setText(text);
    }

    /** @throws UsageException if the text is no connection string */
    void take() {
        String text = getText();
        if (text.equals(settled)) {
            return;
        }
        try {
            taken.accept(text.isBlank() ? null : Source.parse(text));
            refused.accept("");
        } catch (UsageException wrong) {
            if (Secrets.hide(text).equals(text)) {
                throw wrong;
            }
            setText(settled);
            throw new UsageException(wrong.getMessage() + " It held a password, so it was cleared.");
        }
    }

    private void takeOrReport() {
        try {
            take();
        } catch (UsageException wrong) {
            refused.accept(String.valueOf(wrong.getMessage()));
        }
    }
}
