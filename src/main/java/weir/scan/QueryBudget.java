package weir.scan;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.DoubleSupplier;
import weir.db.Transaction;

/** Times every query and spaces them, so that watching stays under 5% of one database core whatever the indexes. */
public final class QueryBudget {
    /** Kinds of work, each with its database milliseconds a second, and how many it may save up for a slow moment. */
    public enum Lane {
        LIVE(30, 300),
        OUTBOX(5, 60),
        TENANTS(4, 30),
        /** Rechecks settled rows though nothing suggests that they changed. */
        ROUTINE(0.6, 2),
        /** Recounts the smaller settled states whole. */
        CROSS_CHECK(0.5, 2),
        /** Rechecks settled rows that were updated in ways that may not matter. */
        BRISK(4, 10),
        /** Whatever the others leave: all of their work is charged here too. */
        SPARE(42, 100);

        private final double millisPerSecond;
        private final double mostSaved;

        Lane(double millisPerSecond, double mostSaved) {
            this.millisPerSecond = millisPerSecond;
            this.mostSaved = mostSaved;
        }
    }

    private static final Duration FIRST_POLL = Duration.ofMillis(250);
    private static final Duration LATER_POLLS = Duration.ofMillis(650);
    private static final int STATEMENTS_IN_A_STEP = 3;
    private static final double REPORTED_SECONDS = 10;

    private record Cost(double at, double millis) {}

    private final DoubleSupplier seconds;
    private final Map<Lane, TokenBucket> allowances = new EnumMap<>(Lane.class);
    private final Deque<Cost> costs = new ArrayDeque<>();
    private final double began;

    /** The clock must be one that never jumps. */
    public QueryBudget(DoubleSupplier seconds) {
        this.seconds = seconds;
        this.began = seconds.getAsDouble();
    }

    public double seconds() {
        return seconds.getAsDouble();
    }

    public boolean allows(Lane lane) {
        return allowance(lane).isOpen();
    }

    /** Runs the work if its lane has time to spend, and tells whether it did. A failure is charged too. */
    public boolean run(Lane lane, Transaction transaction, Runnable work) {
        if (!allows(lane)) {
            return false;
        }
        double before = transaction.spentMillis();
        try {
            work.run();
        } finally {
            double millis = transaction.spentMillis() - before;
            allowance(lane).charge(millis);
            if (lane != Lane.SPARE) {
                allowance(Lane.SPARE).charge(millis);
            }
        }
        return true;
    }

    /**
     * Whether a poll has room for another step of background work. The first count of the table is bound by this
     * alone, and the first poll is kept short so that the live states show at once.
     */
    public boolean hasRoom(Transaction transaction) {
        Duration working = transaction.elapsed().minus(transaction.inTransit());
        return working.compareTo(costs.isEmpty() ? FIRST_POLL : LATER_POLLS) < 0
                && transaction.hasTimeFor(STATEMENTS_IN_A_STEP);
    }

    /** Notes all that a transaction took, for the status bar. */
    public void record(Transaction transaction) {
        costs.addLast(new Cost(seconds(), transaction.spentMillis()));
        while (costs.getFirst().at() <= seconds() - REPORTED_SECONDS) {
            costs.removeFirst();
        }
    }

    public double millisPerSecond() {
        return costs.stream().mapToDouble(Cost::millis).sum() / Math.min(REPORTED_SECONDS, seconds() - began + 1);
    }

    private TokenBucket allowance(Lane lane) {
        return allowances.computeIfAbsent(lane, _ -> new TokenBucket(seconds, lane.millisPerSecond, lane.mostSaved));
    }
}
