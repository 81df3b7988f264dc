package weir.model;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;

/**
 * A way to slice a queue's jobs. Filters, list columns, sorting, export, search and command-line options are all made
 * from this list. docs/architecture.md says what a new one needs.
 */
public enum Dimension {
    QUEUE(Field.QUEUE, true),
    KIND(Field.KIND, true),
    TENANT(Field.TENANT, true),
    WORKER(Field.WORKER, true);

    /** One tenant, one kind of job and so on, by its name as it is stored. */
    public record Value(Dimension dimension, String name) {
        /** Such as "tenant acme". */
        public String label() {
            return dimension.word() + " " + name;
        }
    }

    private final Field field;
    private final boolean followed;

    Dimension(Field field, boolean followed) {
        this.field = field;
        this.followed = followed;
    }

    /** Those that a command has an option for. Its named queue is chosen for the whole connection. */
    public static List<Dimension> filters() {
        return Arrays.stream(values()).filter(Dimension::isFilter).toList();
    }

    /** Those {@link #ofDocuments} as a sentence offers them, such as "tenant or region". */
    public static String anyFilter() {
        return String.join(" or ", ofDocuments().stream().map(Dimension::word).toList());
    }

    /** Those by which the monitor breaks a queue's jobs down. */
    public static List<Dimension> of(Capabilities queue) {
        return Arrays.stream(values())
                .filter(Dimension::isFollowed)
                .filter(queue::slicesBy)
                .toList();
    }

    /** The {@link #filters} that a queue has a column for. */
    public static List<Dimension> filtersOf(Capabilities queue) {
        return filters().stream().filter(queue::slicesBy).toList();
    }

    /** Those that say whose a job is and not how it runs, so that a documents table may hold them. */
    public static List<Dimension> ofDocuments() {
        return List.copyOf(EnumSet.complementOf(EnumSet.of(QUEUE, KIND, WORKER)));
    }

    /** Those {@link #ofDocuments} that a queue has a column for. A search looks for their names. */
    public static List<Dimension> ofDocuments(Capabilities queue) {
        return ofDocuments().stream().filter(queue::slicesBy).toList();
    }

    public boolean isFilter() {
        return this != QUEUE;
    }

    /** Whether the monitor keeps it for each job that it follows, which the breakdown and findings need. */
    public boolean isFollowed() {
        return followed;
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
