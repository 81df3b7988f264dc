package weir.jobs.document;

import org.jspecify.annotations.Nullable;
import weir.model.Field;
import weir.secrets.MaskedText;

/**
 * One column of a row.
 *
 * @param field what it means to Weir, if anything
 * @param value null for NULL; JSON is laid out on lines
 * @param cut the text is only the value's start
 */
public record ColumnValue(
        String name, @Nullable Field field, @Nullable MaskedText value, boolean cut) {

    /** The value with its secrets masked. */
    public @Nullable String text() {
        return value == null ? null : value.toString();
    }
}
