package weir.browse;

import org.jspecify.annotations.Nullable;
import weir.mapping.Field;

/**
 * One column of a row.
 *
 * @param field what it means to Weir, if anything
 * @param text null for NULL; JSON is laid out on lines
 * @param cut the text is only the value's start
 */
public record Detail(
        String name, @Nullable Field field, @Nullable String text, boolean cut) {}
