package weir.scan;

import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * How hard a long read may work the database: how long a step should take, and how long to rest after it. Work that a
 * person waits for takes a {@link FixedShare}. Background work gets its pace from the {@link QueryBudget}.
 */
public interface Pace {
    /** How often a resting reader checks whether its pace has changed or its work was cancelled. */
    long RECHECK_MILLIS = 200;

    /** The database time that one step is sized to take. */
    double stepMillis();

    /**
     * How much longer to rest before the next step; zero or less to go ahead.
     *
     * @param lastMillis the database time of the last step
     * @param totalMillis the database time of all steps so far
     * @param restedMillis how long this rest has lasted
     */
    double restMillis(double lastMillis, double totalMillis, double restedMillis);

    /** Is told the database time of each step, also of one that failed. */
    default void charge(double millis) {}

    /** Sleeps until the pace, which may change meanwhile, allows the next step, or until the work is cancelled. */
    static void rest(
            Supplier<Pace> pace, double lastMillis, double totalMillis, double restedMillis, BooleanSupplier cancelled)
            throws InterruptedException {
        double rested = restedMillis;
        while (!cancelled.getAsBoolean()) {
            double millis = Math.min(RECHECK_MILLIS, pace.get().restMillis(lastMillis, totalMillis, rested));
            if (millis <= 0) {
                return;
            }
            long micros = (long) Math.ceil(millis * 1000);
            TimeUnit.MICROSECONDS.sleep(micros);
            rested += micros / 1000.0;
        }
    }

    /**
     * Rests in proportion to the work done, whatever else runs on the connection.
     *
     * @param workPerRest the database time that each millisecond of rest pays for
     * @param freeMillis the database time that may be spent before the first rest
     */
    record FixedShare(double stepMillis, double workPerRest, double freeMillis) implements Pace {
        /** For lists, searches and previews: after the first 200 ms, each step is followed by a rest as long as itself. */
        static final Pace INTERACTIVE = new FixedShare(50, 1, 200);

        @Override
        public double restMillis(double lastMillis, double totalMillis, double restedMillis) {
            return totalMillis > freeMillis ? lastMillis / workPerRest - restedMillis : 0;
        }
    }
}
