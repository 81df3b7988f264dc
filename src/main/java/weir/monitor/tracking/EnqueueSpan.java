package weir.monitor.tracking;

import weir.mapping.resolve.MappedTable;
import weir.model.Field;

/** A range of enqueue time in whole epoch seconds, without its end. */
public record EnqueueSpan(long from, long to) {
    public static final long BEGINNING = Long.MIN_VALUE;
    public static final long END = Long.MAX_VALUE;
    static final EnqueueSpan ALL = new EnqueueSpan(BEGINNING, END);

    boolean holds(long second) {
        return from <= second && second < to;
    }

    boolean covers(EnqueueSpan other) {
        return from <= other.from && other.to <= to;
    }

    public boolean isBounded() {
        return from != BEGINNING && to != END;
    }

    public String predicate(MappedTable jobs) {
        String enqueued = jobs.sql(Field.ENQUEUED_AT);
        return (from == BEGINNING ? "true" : enqueued + " >= to_timestamp(" + from + ")")
                + (to == END ? "" : " AND " + enqueued + " < to_timestamp(" + to + ")");
    }

    /** A bound as {@code to_timestamp} takes it. */
    public static double epoch(long second) {
        if (second == BEGINNING) {
            return Double.NEGATIVE_INFINITY;
        }
        return second == END ? Double.POSITIVE_INFINITY : (double) second;
    }
}
