package weir.monitor.findings;

import java.util.List;
import weir.model.Moves;
import weir.model.Place;
import weir.model.Rates;
import weir.monitor.backfill.Reconstruction.Step;

/** What is remembered of one place, such as when an attempt last ended there. Times are epoch seconds. */
final class Activity {
    /** A wait for a free worker that is shorter than this says nothing of how often workers look. */
    private static final double MIN_PICKUP_SECONDS = 3;

    /** A place whose job starts while others have waited this much longer is not in one line with them. */
    private static final double OUT_OF_TURN_SECONDS = 10;

    private final CompletionGaps gaps = new CompletionGaps();
    private final Direction direction = new Direction();
    private double seenAt = Double.NaN;
    private double waitedBefore;
    private long atWorkBefore;
    private double lastEnd;
    private double lastStart;
    private double resumedAt = Double.NEGATIVE_INFINITY;
    private double lastArrival;
    private double lastMove;
    private double lastPickup;
    private double usualPickup;
    private double longestRun;
    private boolean served;
    private boolean servedOutOfTurn;
    private long failuresInARow;
    private long failedForGoodInARow;
    private double firstOfTheFailures;
    private double lastFailure;

    /** Forgets what no longer holds after a gap in the readings. How long jobs take still does. */
    void reset() {
        seenAt = Double.NaN;
        failuresInARow = 0;
        direction.reset();
    }

    /** Takes the moves since the reading before. */
    void observe(Site site, Moves moves) {
        double now = site.now();
        if (Double.isNaN(seenAt)) {
            begin(site, now);
        }
        if (moves.arrived() + moves.returned() > 0) {
            lastArrival = now;
            lastMove = now;
        }
        if (moves.started() + moves.attemptsEnded() > 0) {
            sawWorker(site, moves, now);
        }
        // Only once until an attempt ends, or workers that keep dying on their first job would never be a stall.
        if (atWorkBefore <= 0 && site.atWork() > 0 && waitedBefore >= MIN_PICKUP_SECONDS && resumedAt <= lastEnd) {
            resumedAt = now;
        }
        sawOutcomes(moves, now);
        gaps.sawRunning(site.atWork());
        seenAt = now;
        waitedBefore = site.oldestWait();
        atWorkBefore = site.atWork();
    }

    /** Rates at the first reading, as from the table's timestamps, tell of the time before it. */
    private void begin(Site site, double now) {
        Rates rates = site.rates();
        Rates trend = site.trend();
        lastEnd = now - (trend != null && trend.outflow() == 0 ? trend.seconds() : 0);
        Rates watched = site.place().rates();
        lastStart = watched != null && watched.moves().started() > 0 ? now : Double.NEGATIVE_INFINITY;
        lastMove = rates != null && rates.inflow() + rates.outflow() > 0 ? now : Double.NEGATIVE_INFINITY;
        lastArrival = now;
    }

    private void sawWorker(Site site, Moves moves, double now) {
        double idle = Math.min(now - Math.max(lastEnd, lastStart), waitedBefore);
        if (atWorkBefore == 0 && idle >= MIN_PICKUP_SECONDS) {
            // The shorter of the last two, so that one outage does not pass for a habit.
            usualPickup = Math.min(idle, lastPickup);
            lastPickup = idle;
        }
        if (moves.started() > 0) {
            lastStart = now;
            servedOutOfTurn |= site.survey().whole().oldestWait() - waitedBefore > OUT_OF_TURN_SECONDS;
        }
        if (moves.attemptsEnded() > 0) {
            // Only the part of a pause in which there was work says how long jobs take.
            double ran = atWorkBefore > 0 ? now - lastArrival : 0;
            gaps.sawFinish(moves.attemptsEnded(), now, Math.min(now - lastEnd, Math.max(waitedBefore, ran)));
            lastEnd = now;
            lastMove = now;
        }
        Place.RunTimes runs = site.place().runTimes();
        longestRun = Math.max(longestRun, runs == null ? 0 : runs.p95());
        served = true;
    }

    private void sawOutcomes(Moves moves, double now) {
        if (moves.succeeded() > 0) {
            failuresInARow = 0;
        } else if (moves.attemptsFailed() > 0) {
            if (failuresInARow == 0) {
                firstOfTheFailures = now;
                failedForGoodInARow = 0;
            }
            failuresInARow += moves.attemptsFailed();
            failedForGoodInARow += moves.failed();
            lastFailure = now;
        }
    }

    /** Learns from the steps before polling began, oldest first. */
    void addPast(List<Step> past) {
        gaps.addPast(past);
        if (!past.isEmpty() && !served) {
            lastEnd = past.reversed().stream()
                    .filter(step -> step.completed() > 0)
                    .findFirst()
                    .orElse(past.getFirst())
                    .end();
        }
    }

    CompletionGaps gaps() {
        return gaps;
    }

    Direction direction() {
        return direction;
    }

    double seenAt() {
        return seenAt;
    }

    /** When an attempt last ended, well or not. */
    double lastEnd() {
        return lastEnd;
    }

    double lastStart() {
        return lastStart;
    }

    /** When workers came back to jobs that had waited with none at work. */
    double resumedAt() {
        return resumedAt;
    }

    /** When a job last became claimable or an attempt ended. */
    double lastMove() {
        return lastMove;
    }

    /** How long jobs wait here while none runs, as where workers look for work only now and then. */
    double usualPickup() {
        return usualPickup;
    }

    double longestRun() {
        return longestRun;
    }

    /** Whether a worker has been seen here. */
    boolean wasServed() {
        return served;
    }

    boolean wasServedOutOfTurn() {
        return servedOutOfTurn;
    }

    /** The attempts that have failed since the last one that succeeded, and how many of them were a job's last. */
    record Streak(long attempts, long forGood, double first, double last) {}

    Streak streak() {
        return new Streak(failuresInARow, failedForGoodInARow, firstOfTheFailures, lastFailure);
    }
}
