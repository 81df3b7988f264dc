package weir.history;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import weir.scan.PacedReader;

/** How hard a fill may work the database. */
enum BackfillPace {
    /** Fits in what the live watch leaves of Weir's budget. Small steps keep a short stretch near the mean. */
    UNASKED(0.003, 25),
    /** Someone waits in the window. */
    ON_SCREEN(0.05, 100),
    /** A command was run for it. */
    COMMANDED(0.25, 100);

    private static final long LOOK_MILLIS = 200;

    /** Of one database core. */
    private final double share;

    private final double stepMillis;

    BackfillPace(double share, double stepMillis) {
        this.share = share;
        this.stepMillis = stepMillis;
    }

    /** For steps that follow the pace as it changes. */
    static PacedReader.Pace following(Supplier<BackfillPace> pace) {
        return new PacedReader.Pace() {
            @Override
            public double stepMillis() {
                return pace.get().stepMillis;
            }

            @Override
            public void rest(double lastMillis, double spentMillis) throws InterruptedException {
                BackfillPace.rest(lastMillis, pace);
            }
        };
    }

    /** Rests as long as that much database time calls for, looking now and then whether the pace has changed. */
    static void rest(double spentMillis, Supplier<BackfillPace> pace) throws InterruptedException {
        double owed = spentMillis;
        do {
            double share = pace.get().share;
            long millis = Math.clamp((long) Math.ceil(owed / share), 1, LOOK_MILLIS);
            TimeUnit.MILLISECONDS.sleep(millis);
            owed -= millis * share;
        } while (owed > 0);
    }
}
