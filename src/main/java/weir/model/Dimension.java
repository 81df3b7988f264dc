package weir.model;

import java.util.Arrays;
import java.util.List;

/** A way to slice a queue's jobs. Filters, list columns, sorting and command-line options are all made from this list. */
public enum Dimension {
    /** Chosen for a whole connection, so it is no filter. */
    QUEUE(Field.QUEUE, false),
    KIND(Field.KIND, false),
    TENANT(Field.TENANT, true),
    WORKER(Field.WORKER, false);

    private final Field field;
    private final boolean filter;

    Dimension(Field field, boolean filter) {
        this.field = field;
        this.filter = filter;
    }

    /** Those by which a list or an action's target can be narrowed. */
    public static List<Dimension> filters() {
        return Arrays.stream(values()).filter(dimension -> dimension.filter).toList();
    }

    /** Where a mapping says which column holds it. */
    public Field field() {
        return field;
    }

    /** Such as "tenant": in sentences, JSON, and the option {@code --tenant}. */
    public String word() {
        return field.word();
    }

    public String title() {
        return Format.capital(word());
    }
}
