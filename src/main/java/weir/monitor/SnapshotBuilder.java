package weir.monitor;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedQueue;
import weir.model.Backlog;
import weir.model.ChartSample;
import weir.model.Count;
import weir.model.EpochSeconds;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.Timeline;
import weir.model.Verdict;
import weir.monitor.findings.Setting;
import weir.monitor.findings.VerdictEvaluator;

/** Builds each second's snapshot, with its verdict and chart timeline, from a poll's result or from its failure. */
final class SnapshotBuilder {
    private final DoubleSupplier steadyClock;
    private final InstantSource wallClock;
    private final VerdictEvaluator evaluator = new VerdictEvaluator();

    private Timeline timeline = Timeline.EMPTY;
    private @Nullable Snapshot latest;
    private double readAtSteady;
    private Instant readAtWall;
    private boolean inGap;
    private int readingsWithoutRates;

    SnapshotBuilder(DoubleSupplier steadyClock, InstantSource wallClock) {
        this.steadyClock = steadyClock;
        this.wallClock = wallClock;
        this.readAtSteady = steadyClock.getAsDouble();
        this.readAtWall = wallClock.instant();
    }

    /** The target is the wait that counts as late. */
    Snapshot next(Poller.Result result, Duration target) {
        Reading reading = result.reading();
        if (latest != null && reading.at().isBefore(latest.at())) {
            // The database's clock was set back, so the newest samples now lie in its future.
            inGap = false;
            startGap(reading.at().minusSeconds(1));
        } else if (latest != null
                && EpochSeconds.seconds(reading.at()) - EpochSeconds.seconds(latest.at()) > Poller.GAP_SECONDS) {
            startGap(latest.at());
        }
        if (result.past() != null) {
            timeline = timeline.withPast(result.past());
        }
        plot(reading);
        MappedQueue queue = result.queue();
        Setting setting = new Setting(
                target, queue.jobs().scope(), queue.jobs().valuesOf(List.of(JobState.OTHER)), queue.secrets());
        VerdictEvaluator.Result verdict = evaluator.evaluate(reading, setting, result.pastSteps());
        readAtSteady = steadyClock.getAsDouble();
        readAtWall = wallClock.instant();
        inGap = false;
        latest = new Snapshot(
                reading.at(),
                reading,
                null,
                verdict.verdict(),
                EpochSeconds.instant(verdict.since()),
                verdict.drainSeconds(),
                result.costMillisPerSecond(),
                timeline,
                verdict.findings());
        return latest;
    }

    boolean hasReading() {
        return latest != null;
    }

    Snapshot failed(String problem) {
        if (latest == null) {
            return Snapshot.unread(wallClock.instant(), problem);
        }
        startGap(latest.at());
        return new Snapshot(
                databaseNow(latest),
                latest.reading(),
                problem,
                Verdict.NO_DATA,
                latest.at(),
                null,
                0,
                timeline,
                List.of());
    }

    /** A poll is still under way. For a moment that is only slowness; then it is an outage. */
    Snapshot overdue() {
        double silence = secondsSinceReading();
        if (latest == null || silence > Poller.GAP_SECONDS - 1) {
            return failed("The database has not answered for " + Format.duration(silence) + ".");
        }
        return new Snapshot(
                databaseNow(latest),
                latest.reading(),
                null,
                latest.verdict(),
                latest.verdictSince(),
                latest.drainSeconds(),
                latest.costMillisPerSecond(),
                timeline,
                latest.findings());
    }

    /** The database's clock, estimated from the last reading. */
    private Instant databaseNow(Snapshot last) {
        return last.at().plusMillis(Math.round(secondsSinceReading() * 1000));
    }

    /** The steady clock stands still while a laptop sleeps, and the wall clock can be set back: trust the longer. */
    private double secondsSinceReading() {
        return Math.max(
                steadyClock.getAsDouble() - readAtSteady,
                Duration.between(readAtWall, wallClock.instant()).toMillis() / 1000.0);
    }

    private void startGap(Instant lastGood) {
        if (!inGap) {
            timeline = timeline.append(ChartSample.gap(lastGood.toEpochMilli() + 1));
            evaluator.reset();
            inGap = true;
        }
    }

    /** Adds a chart sample at the time that the backlog was counted. A count that is already plotted adds none. */
    private void plot(Reading reading) {
        Backlog backlog = reading.backlog();
        if (backlog == null) {
            return;
        }
        Count queued = reading.counts().getOrDefault(JobState.QUEUED, backlog.size());
        long millis = queued.asOf().toEpochMilli();
        if (!timeline.isEmpty()
                && !timeline.getLast().reconstructed()
                && timeline.getLast().millis() >= millis) {
            return;
        }
        Rates rates = reading.flow().rates();
        if (rates == null
                && ++readingsWithoutRates <= 2
                && (timeline.isEmpty() || timeline.getLast().reconstructed())) {
            // Plotting before the first rates are known would leave a break between the reconstructed and the live
            // lines.
            return;
        }
        timeline = timeline.append(new ChartSample(
                millis,
                false,
                rates == null ? Float.NaN : (float) rates.arrivals(),
                rates == null ? Float.NaN : (float) rates.completions(),
                rates == null ? Float.NaN : (float) rates.failedAttempts(),
                countOrNaN(reading, JobState.SCHEDULED),
                countOrNaN(reading, JobState.QUEUED),
                countOrNaN(reading, JobState.RUNNING),
                (float) backlog.expiredLeases(),
                countOrNaN(reading, JobState.PARTIAL),
                (float) backlog.waits().oldest(),
                (float) backlog.waits().p95(),
                (float) backlog.waits().p50(),
                reading.unpublished() == null
                        ? Float.NaN
                        : (float) reading.unpublished().ages().oldest()));
    }

    private static float countOrNaN(Reading reading, JobState state) {
        return reading.states().contains(state) && !reading.counts().containsKey(state)
                ? Float.NaN
                : (float) reading.countOrZero(state);
    }
}
