package weir.monitor.totals;

import weir.monitor.tracking.EnqueueSpan;
import weir.monitor.tracking.Tally;

/**
 * The jobs of one span of enqueue time, as they were when it was last counted.
 *
 * @param poll the number of the poll that counted it
 * @param countedAt when that was, by the budget's clock
 */
record Slice(EnqueueSpan span, Tally tally, long rows, long poll, double countedAt) {
    Slice(EnqueueSpan span, Tally tally, long poll, double countedAt) {
        this(span, tally, tally.sum(), poll, countedAt);
    }

    /** This slice and the one after it, as old as the older of them. */
    Slice join(Slice next) {
        return new Slice(
                new EnqueueSpan(span.from(), next.span.to()),
                tally.plus(next.tally),
                Math.min(poll, next.poll),
                Math.min(countedAt, next.countedAt));
    }

    /** The width of bucket that would cut it into slices of about that many rows. */
    long bucketSeconds(long wantedRows) {
        if (!span.isBounded()) {
            return span.to() == EnqueueSpan.END ? 1 : 3600;
        }
        return Math.max(1, (span.to() - span.from()) / Math.max(1, rows / wantedRows));
    }
}
