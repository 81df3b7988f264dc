package weir.model;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;

/** A way to slice a queue's jobs. Filters, list columns, sorting, export, search and command-line options are all
 * made from this list. A new one needs a {@link Field}, a constant here, and for detection a role and its words. */
public enum Dimension {
    /** Chosen for a whole connection, so it is no filter. */
    QUEUE(Field.QUEUE, false),
    KIND(Field.KIND, false),
    TENANT(Field.TENANT, true),
    WORKER(Field.WORKER, false);

    /** One tenant, one kind of job and so on, by its name as it is stored. */
    public record Value(Dimension dimension, String name) {
        /** Such as "tenant acme". */
        public String label() {
            return dimension.word() + " " + name;
        }
    }

    private final Field field;
    private final boolean filter;

    Dimension(Field field, boolean filter) {
        this.field = field;
        this.filter = filter;
    }

    /** Those by which jobs can be searched for, and a list or an action's target narrowed. */
    public static List<Dimension> filters() {
        return Arrays.stream(values()).filter(Dimension::isFilter).toList();
    }

    /** The {@link #filters} as a sentence offers them, such as "tenant or region". */
    public static String anyFilter() {
        return String.join(" or ", filters().stream().map(Dimension::word).toList());
    }

    /** Those that a queue has a column for. */
    public static List<Dimension> of(Capabilities queue) {
        return Arrays.stream(values()).filter(queue::slicesBy).toList();
    }

    /** The {@link #filters} that a queue has a column for. */
    public static List<Dimension> filtersOf(Capabilities queue) {
        return filters().stream().filter(queue::slicesBy).toList();
    }

    /** Those that say whose a job is and not how it runs, so that a documents table may hold them. */
    public static List<Dimension> ofDocuments() {
        return List.copyOf(EnumSet.complementOf(EnumSet.of(QUEUE, KIND, WORKER)));
    }

    public boolean isFilter() {
        return filter;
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

    /** What follows "jobs" in a sentence, such as "of kind email". A tenant's name needs no word: "of acme". */
    public String phrase(String name) {
        return this == TENANT ? "of " + name : "of " + word() + " " + name;
    }
}
