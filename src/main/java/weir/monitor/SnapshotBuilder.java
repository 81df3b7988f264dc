package weir.monitor;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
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
import weir.monitor.findings.VerdictEvaluator;

/** Tells each second's snapshot from what the polls brought, or failed to bring. */
final class SnapshotBuilder {
    private final DoubleSupplier steadyClock;
    private final InstantSource wallClock;
    private final VerdictEvaluator judge = new VerdictEvaluator();

    private Timeline timeline = Timeline.EMPTY;
    private @Nullable Snapshot latest;
    private double readAtSteady;
    private Instant readAtWall;
    private boolean interrupted;
    private int readingsWithoutRates;

    SnapshotBuilder(DoubleSupplier steadyClock, InstantSource wallClock) {
        this.steadyClock = steadyClock;
        this.wallClock = wallClock;
        this.readAtSteady = steadyClock.getAsDouble();
        this.readAtWall = wallClock.instant();
    }

    Snapshot read(Poller.Result result) {
        Reading reading = result.reading();
        if (latest != null && reading.at().isBefore(latest.at())) {
            // The database's clock was set back, so the newest samples now lie in its future.
            interrupted = false;
            breakTimeline(reading.at().minusSeconds(1));
        } else if (latest != null
                && EpochSeconds.seconds(reading.at()) - EpochSeconds.seconds(latest.at()) > Poller.GAP_SECONDS) {
            breakTimeline(latest.at());
        }
        if (result.past() != null) {
            timeline = timeline.withPast(result.past());
        }
        plot(reading);
        VerdictEvaluator.Judgement judgement = judge.judge(reading, result.trend(), result.pastSteps());
        readAtSteady = steadyClock.getAsDouble();
        readAtWall = wallClock.instant();
        interrupted = false;
        latest = new Snapshot(
                reading.at(),
                reading,
                null,
                judgement.verdict(),
                EpochSeconds.instant(judgement.since()),
                judgement.drainSeconds(),
                result.costMillisPerSecond(),
                timeline);
        return latest;
    }

    boolean hasRead() {
        return latest != null;
    }

    Snapshot failed(String problem) {
        if (latest == null) {
            return Snapshot.unread(wallClock.instant(), problem);
        }
        breakTimeline(latest.at());
        return new Snapshot(now(latest), latest.reading(), problem, Verdict.NO_DATA, latest.at(), null, 0, timeline);
    }

    /** A poll is still under way. For a moment that is only slowness; then it is an outage. */
    Snapshot overdue() {
        double silence = sinceLastReading();
        if (latest == null || silence > Poller.GAP_SECONDS - 1) {
            return failed("The database has not answered for " + Format.duration(silence) + ".");
        }
        return new Snapshot(
                now(latest),
                latest.reading(),
                null,
                latest.verdict(),
                latest.verdictSince(),
                latest.drainSeconds(),
                latest.costMillisPerSecond(),
                timeline);
    }

    private Instant now(Snapshot last) {
        return last.at().plusMillis(Math.round(sinceLastReading() * 1000));
    }

    /** The steady clock stands still while a laptop sleeps, and the wall clock can be set back: trust the longer. */
    private double sinceLastReading() {
        return Math.max(
                steadyClock.getAsDouble() - readAtSteady,
                Duration.between(readAtWall, wallClock.instant()).toMillis() / 1000.0);
    }

    private void breakTimeline(Instant lastGood) {
        if (!interrupted) {
            timeline = timeline.append(ChartSample.gap(lastGood.toEpochMilli() + 1));
            judge.interrupt();
            interrupted = true;
        }
    }

    /** Plots the backlog at the time that it was counted, and so only once however long it is shown. */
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
            // A moment's wait for the first rates spares the charts a break between the past and the present.
            return;
        }
        timeline = timeline.append(new ChartSample(
                millis,
                false,
                rates == null ? Float.NaN : (float) rates.arrivals(),
                rates == null ? Float.NaN : (float) rates.completions(),
                level(reading, JobState.SCHEDULED),
                level(reading, JobState.QUEUED),
                level(reading, JobState.RUNNING),
                (float) backlog.expiredLeases(),
                level(reading, JobState.PARTIAL),
                (float) backlog.waits().oldest(),
                (float) backlog.waits().p95(),
                (float) backlog.waits().p50(),
                reading.unpublished() == null
                        ? Float.NaN
                        : (float) reading.unpublished().ages().oldest()));
    }

    private static float level(Reading reading, JobState state) {
        return reading.states().contains(state) && !reading.counts().containsKey(state)
                ? Float.NaN
                : (float) reading.countOrZero(state);
    }
}
