package weir.monitor;

import weir.mapping.Field;
import weir.mapping.MappedTable;

/** A range of enqueue time in whole epoch seconds, without its end. */
record Span(long from, long to) {
    static final long BEGINNING = Long.MIN_VALUE;
    static final long END = Long.MAX_VALUE;
    static final Span ALL = new Span(BEGINNING, END);

    boolean holds(long second) {
        return from <= second && second < to;
    }

    boolean covers(Span other) {
        return from <= other.from && other.to <= to;
    }

    boolean isBounded() {
        return from != BEGINNING && to != END;
    }

    String predicate(MappedTable jobs) {
        String enqueued = jobs.sql(Field.ENQUEUED_AT);
        return (from == BEGINNING ? "true" : enqueued + " >= to_timestamp(" + from + ")")
                + (to == END ? "" : " AND " + enqueued + " < to_timestamp(" + to + ")");
    }

    /** A bound as {@code to_timestamp} takes it. */
    static double epoch(long second) {
        return second == BEGINNING
                ? Double.NEGATIVE_INFINITY
                : second == END ? Double.POSITIVE_INFINITY : (double) second;
    }
}
