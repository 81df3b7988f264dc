package weir.scan;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.DoubleSupplier;
import weir.db.Transaction;

/**
 * Keeps all background work on one connection under 5% of a database core, whatever the indexes. Each kind of work has
 * an allowance of its own, and all of it is also charged to one total. Polls come first: they skip work only when its
 * own allowance is spent, while the backfill and refreshes also wait for the total. Work that a person waits for, such
 * as a search or the first count of the table, is not charged. Any thread may use it.
 */
public final class QueryBudget {
    /** Kinds of work, each with its database milliseconds a second, and how many it may save up for a slow moment. */
    public enum Work {
        /** A poll's read of the jobs that wait or run, and of new rows. */
        LIVE(34, 300),
        OUTBOX(5, 60),
        /** Looks for jobs that someone has queued again. A short backlog allows that at each poll. */
        REVIVALS(0.3, 1),
        /** Looks again at the other rows, though nothing suggests that they changed. */
        ROUTINE_RECOUNT(1, 3),
        /** The same, where the server's counters would not tell of a change. */
        UNCOUNTED_RECOUNT(4, 10),
        /** Whatever the rest of a poll leaves: all the kinds above are charged here too. */
        SPARE(42, 100),
        /** Reconstructs history while nobody waits for it. No part of a poll. */
        BACKFILL(3, 0),
        /** Reads again, unasked, what a screen shows. No part of a poll. */
        REFRESH(40, 200);

        private final double millisPerSecond;
        private final double maxSaved;

        Work(double millisPerSecond, double maxSaved) {
            this.millisPerSecond = millisPerSecond;
            this.maxSaved = maxSaved;
        }
    }

    /**
     * The rest of the 50 ms is for the few statements that every poll must run. A poll's allowances come to 45 at
     * most, so other work is slowed and never starved.
     */
    private static final double TOTAL_MILLIS_PER_SECOND = 47;

    /** Enough for one long statement, so that refreshes need not stop after each. */
    private static final double TOTAL_MAX_SAVED = 600;

    /** Small steps keep the cost over a few seconds near the mean. */
    private static final double BACKGROUND_STEP_MILLIS = 25;

    private static final Duration FIRST_POLL = Duration.ofMillis(250);
    private static final Duration LATER_POLLS = Duration.ofMillis(650);
    private static final int STATEMENTS_IN_A_STEP = 3;
    private static final double REPORTED_SECONDS = 10;

    private record Cost(double at, double millis) {}

    private final DoubleSupplier clock;
    private final TokenBucket total;
    private final Map<Work, TokenBucket> allowances = new EnumMap<>(Work.class);
    private final Deque<Cost> pollCosts = new ArrayDeque<>();
    private double firstPollAt;

    /** The clock, in seconds, must be one that never jumps. */
    public QueryBudget(DoubleSupplier clock) {
        this.clock = clock;
        this.total = new TokenBucket(clock, TOTAL_MILLIS_PER_SECOND, TOTAL_MAX_SAVED);
    }

    /** The time by the budget's clock. */
    public double seconds() {
        return clock.getAsDouble();
    }

    /** Whether that part of a poll has time to spend. */
    public synchronized boolean allows(Work work) {
        return allowance(work).hasBalance();
    }

    /** Runs part of a poll if it has time to spend, and tells whether it did. A failure is charged too. */
    public boolean run(Work work, Transaction transaction, Runnable statements) {
        if (!allows(work)) {
            return false;
        }
        double before = transaction.spentMillis();
        try {
            statements.run();
        } finally {
            charge(work, transaction.spentMillis() - before);
        }
        return true;
    }

    public synchronized void charge(Work work, double millis) {
        total.charge(millis);
        allowance(work).charge(millis);
        if (work.compareTo(Work.SPARE) < 0) {
            allowance(Work.SPARE).charge(millis);
        }
    }

    /** The pace of work outside the polls, which takes only what they leave. */
    public Pace pace(Work work) {
        return new Pace() {
            @Override
            public double stepMillis() {
                return BACKGROUND_STEP_MILLIS;
            }

            @Override
            public double restMillis(double lastMillis, double totalMillis, double restedMillis) {
                return 1000 * secondsInDebt(work);
            }

            @Override
            public void charge(double millis) {
                QueryBudget.this.charge(work, millis);
            }
        };
    }

    /** Marks a read as one that repeats by itself: pass the result in place of its progress. */
    public Progress refreshing(Progress progress) {
        return progress.pacedBy(() -> pace(Work.REFRESH));
    }

    /**
     * Whether a poll's transaction has room for another step of counting. The first count of the table is bound by this
     * alone, and the first poll is kept short so that the live states show at once.
     */
    public synchronized boolean hasRoom(Transaction transaction) {
        Duration working = transaction.elapsed().minus(transaction.inTransit());
        return working.compareTo(pollCosts.isEmpty() ? FIRST_POLL : LATER_POLLS) < 0
                && transaction.hasTimeFor(STATEMENTS_IN_A_STEP);
    }

    /** Notes all that one of a poll's transactions took, for {@link #pollMillisPerSecond}. */
    public synchronized void recordPoll(Transaction transaction) {
        double now = seconds();
        if (pollCosts.isEmpty()) {
            firstPollAt = now;
        }
        pollCosts.addLast(new Cost(now, transaction.spentMillis()));
        pollCosts.removeIf(cost -> cost.at() <= now - REPORTED_SECONDS);
    }

    /** What the polls have cost lately, for the status bar. */
    public synchronized double pollMillisPerSecond() {
        return pollCosts.stream().mapToDouble(Cost::millis).sum()
                / Math.min(REPORTED_SECONDS, seconds() - firstPollAt + 1);
    }

    private synchronized double secondsInDebt(Work work) {
        return Math.max(total.secondsInDebt(), allowance(work).secondsInDebt());
    }

    private TokenBucket allowance(Work work) {
        return allowances.computeIfAbsent(work, _ -> new TokenBucket(clock, work.millisPerSecond, work.maxSaved));
    }
}
