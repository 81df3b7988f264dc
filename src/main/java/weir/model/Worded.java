package weir.model;

import java.util.Locale;

/** An enum whose constants are written in lower case in files, JSON and options. */
public interface Worded {
    String name();

    default String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
