package weir.monitor.findings;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.model.Backlog;
import weir.model.EpochSeconds;
import weir.model.JobState;
import weir.model.OutboxBacklog;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Verdict;
import weir.monitor.backfill.Reconstruction.Step;
import weir.monitor.rates.FlowMeter;

/** Turns readings into a verdict that does not flicker: a change needs evidence beyond noise, and must hold a while. */
public final class VerdictEvaluator {
    private static final double HOLD_SECONDS = 2.5;
    private static final double IDLE_SECONDS = 15;
    private static final double MIN_STALL_SECONDS = 10;
    private static final double USUAL_PAUSES_IN_A_STALL = 3;
    /** How long running jobs of an unknown pace are given, where no lease runs out first. */
    private static final double MAX_UNKNOWN_JOB_SECONDS = 900;

    private static final double PROMPT_PICKUP_SECONDS = 2;

    /** In standard deviations of the difference that random arrivals and completions would show by chance. */
    private static final double CONVINCING = 2.5;

    private static final double STILL_LIKELY = 0.7;

    /**
     * A verdict with what supports it.
     *
     * @param since when its evidence began
     */
    public record Judgement(
            Verdict verdict, double since, @Nullable Double drainSeconds) {}

    private record Level(double at, long partial) {}

    private final CompletionGaps pace = new CompletionGaps();
    private final Deque<Level> levels = new ArrayDeque<>();
    private @Nullable Reading previous;
    private Verdict verdict = Verdict.NO_DATA;
    private Verdict candidate = Verdict.NO_DATA;
    private double verdictSince;
    private double candidateSince;
    private double lastCompletion;
    private double lastArrival;
    private double lastActivity;
    private OutboxHead outbox = new OutboxHead();

    /** Nothing was seen for a while, so that nothing can be said of that time. */
    public void interrupt() {
        previous = null;
        verdict = Verdict.NO_DATA;
        levels.clear();
    }

    /** The steps before the watch are given once, with the reading at which they became known. */
    public Judgement judge(Reading reading, @Nullable Rates trend, List<Step> past) {
        double now = EpochSeconds.seconds(reading.at());
        observe(reading, trend, now);
        recall(past, reading);
        Verdict found = weigh(reading, trend, now);
        if (found != candidate || verdict == Verdict.NO_DATA) {
            candidate = found;
            candidateSince = now;
        }
        // "Idle" and "stalled" are plainly false as soon as a job moves, and "draining" once nothing waits.
        boolean refuted = verdict == Verdict.NO_DATA
                || verdict == Verdict.IDLE
                || verdict == Verdict.STALLED
                || verdict == Verdict.HANDOFF_STUCK
                || (verdict == Verdict.DRAINING
                        && reading.backlog() != null
                        && reading.backlog().size().value() == 0);
        Rates rates = reading.flow().rates();
        // Nor may a label stand beside rates that say the opposite.
        refuted |= rates != null
                && (verdict == Verdict.FALLING_BEHIND
                        ? rates.net() > 0
                        : (verdict == Verdict.DRAINING && rates.net() <= 0));
        if (found != verdict && (refuted || now - candidateSince >= HOLD_SECONDS)) {
            verdict = found;
            verdictSince = candidateSince;
        }
        return new Judgement(
                verdict, verdict == Verdict.STALLED ? lastCompletion : verdictSince, drainSeconds(reading));
    }

    private void observe(Reading reading, @Nullable Rates trend, double now) {
        Reading before = previous;
        previous = reading;
        Rates rates = reading.flow().rates();
        if (before == null) {
            // Rates at the first reading come from the table's timestamps, and reach back before the watch.
            lastCompletion = now - (trend != null && trend.completions() == 0 ? trend.seconds() : 0);
            lastActivity = rates != null && rates.arrivals() + rates.completions() > 0 ? now : Double.NEGATIVE_INFINITY;
            lastArrival = now;
            outbox = new OutboxHead();
        } else {
            follow(before, reading, now);
        }
        if (reading.backlog() != null) {
            pace.sawRunning(reading.atWork());
        }
        if (reading.counts().containsKey(JobState.PARTIAL)) {
            levels.addLast(new Level(now, reading.countOrZero(JobState.PARTIAL)));
        }
        levels.removeIf(level -> level.at() < now - Rates.MEAN_SECONDS);
        if (reading.unpublished() != null) {
            outbox.saw(reading.unpublished(), now);
        }
    }

    private void follow(Reading before, Reading reading, double now) {
        if (reading.flow().arrived() > before.flow().arrived()) {
            lastArrival = now;
            lastActivity = now;
        }
        long finished = reading.flow().completed() - before.flow().completed();
        if (finished > 0) {
            // Only the part of a pause in which there was work says how long jobs take.
            double waited =
                    before.backlog() == null ? 0 : before.backlog().waits().oldest();
            double ran = before.atWork() > 0 ? now - lastArrival : 0;
            pace.sawFinish(finished, now, Math.min(now - lastCompletion, Math.max(waited, ran)));
            lastCompletion = now;
            lastActivity = now;
        }
    }

    private void recall(List<Step> past, Reading reading) {
        pace.recall(past);
        if (!past.isEmpty() && reading.flow().completed() == 0) {
            lastCompletion = past.reversed().stream()
                    .filter(step -> step.completed() > 0)
                    .findFirst()
                    .orElse(past.getFirst())
                    .end();
        }
    }

    private Verdict weigh(Reading reading, @Nullable Rates trend, double now) {
        Backlog backlog = reading.backlog();
        Rates rates = reading.flow().rates();
        if (backlog == null || reading.server().isFarBehind() || reading.unseenQueue() != null) {
            return Verdict.NO_DATA;
        }
        long waiting = backlog.size().value();
        // Where counts are far apart, a completion may simply not have been counted yet.
        double quiet = EpochSeconds.seconds(backlog.size().asOf()) - lastCompletion;
        boolean stalled = waiting > 0
                && rates != null
                && Math.min(quiet, backlog.waits().oldest()) >= stallSeconds(reading, backlog, rates);
        OutboxBacklog unpublished = reading.unpublished();
        if (unpublished != null
                && outbox.isStuck(unpublished, rates, now)
                && !(stalled && waiting > 2 * unpublished.size().value())) {
            return Verdict.HANDOFF_STUCK;
        }
        if (stalled) {
            return Verdict.STALLED;
        }
        if (waiting == 0
                && reading.countOrZero(JobState.RUNNING) == 0
                && now - lastActivity >= IDLE_SECONDS
                && rates != null) {
            return Verdict.IDLE;
        }
        if (rates == null
                || trend == null
                || (verdict == Verdict.NO_DATA && waiting > 0 && trend.arrivals() + trend.completions() == 0)) {
            return Verdict.NO_DATA;
        }
        // Between the completions of slow jobs the rates are all zero, which is no change of direction.
        if (waiting > 0 && reading.atWork() > 0 && rates.arrivals() + rates.completions() == 0) {
            if (!pace.isKnown() && backlog.expiredLeases() == 0) {
                return Verdict.NO_DATA;
            }
            if (verdict == Verdict.DRAINING && quiet <= USUAL_PAUSES_IN_A_STALL * pace.usualPause(reading.atWork())) {
                return verdict;
            }
        }
        return direction(backlog, rates, trend);
    }

    private Verdict direction(Backlog backlog, Rates rates, Rates trend) {
        boolean piled = backlog.waits().oldest() >= PROMPT_PICKUP_SECONDS;
        // Jobs that pause as partial leave no backlog, and do not finish either.
        long paused = levels.isEmpty()
                ? 0
                : levels.getLast().partial() - levels.getFirst().partial();
        boolean pausing = paused >= Math.max(5, 0.2 * rates.arrivals() * rates.seconds()) && rates.net() < 0;
        if (pausing || (piled && leans(-1, rates, trend, Verdict.FALLING_BEHIND))) {
            return Verdict.FALLING_BEHIND;
        }
        if ((piled || verdict == Verdict.DRAINING)
                && backlog.size().value() > 0
                && leans(1, rates, trend, Verdict.DRAINING)) {
            return Verdict.DRAINING;
        }
        // With work waiting and none finishing, a stall is only a matter of time.
        boolean stopped = rates.completions() == 0 && backlog.waits().oldest() >= MIN_STALL_SECONDS;
        return stopped ? Verdict.FALLING_BEHIND : Verdict.KEEPING_UP;
    }

    /** Whether the net rate has that sign by more than chance, over ten seconds or, if they agree, over the minute. */
    private boolean leans(int sign, Rates rates, Rates trend, Verdict leaning) {
        double recent = sign * significance(rates);
        if (sign > 0 && rates.completions() == 0) {
            return false;
        }
        boolean held = verdict == leaning;
        double events = (rates.arrivals() + rates.completions()) * rates.seconds();
        boolean lopsided =
                sign * rates.net() > 0.6 * (rates.arrivals() + rates.completions()) && events >= (sign > 0 ? 1 : 5);
        return recent >= (held ? STILL_LIKELY : CONVINCING)
                || lopsided
                || (sign * significance(trend) >= CONVINCING && recent >= (held ? -STILL_LIKELY : STILL_LIKELY));
    }

    private static double significance(Rates rates) {
        double events = (rates.arrivals() + rates.completions()) * rates.seconds();
        return events == 0 ? 0 : rates.net() * rates.seconds() / Math.sqrt(events);
    }

    /**
     * Slow jobs finish far apart, so a stall is a pause well beyond the usual. Before their pace is known, only a stuck
     * job tells dead workers from busy ones.
     */
    private double stallSeconds(Reading reading, Backlog backlog, Rates rates) {
        // Inferred rates rest on counters, which can be ten seconds late.
        double shortest = MIN_STALL_SECONDS * (rates.exact() ? 1 : 1.5);
        if (reading.atWork() <= 0) {
            return shortest;
        }
        double usual = USUAL_PAUSES_IN_A_STALL * pace.usualPause(reading.atWork());
        return Math.max(usual, pace.isKnown() || backlog.expiredLeases() > 0 ? shortest : MAX_UNKNOWN_JOB_SECONDS);
    }

    private @Nullable Double drainSeconds(Reading reading) {
        Rates rates = reading.flow().rates();
        Backlog backlog = reading.backlog();
        boolean shrinking =
                verdict == Verdict.DRAINING || (verdict == Verdict.KEEPING_UP && candidate == Verdict.DRAINING);
        if (!shrinking || rates == null || backlog == null || backlog.size().value() == 0) {
            return null;
        }
        // A minute that holds one round of slow jobs, or none, says little of their pace.
        boolean slow = (rates.seconds() > FlowMeter.LONG_SECONDS / 2 || rates.completions() == 0)
                && pace.usualPause(reading.atWork()) > FlowMeter.LONG_SECONDS / 2;
        double net = slow ? pace.completions(reading.atWork()) - rates.arrivals() : rates.net();
        return net > 0 && Double.isFinite(net) ? backlog.size().value() / net : null;
    }
}
