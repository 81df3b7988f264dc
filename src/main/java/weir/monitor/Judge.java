package weir.monitor;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import weir.queue.Backlog;
import weir.queue.JobState;
import weir.queue.Rates;
import weir.queue.Reading;
import weir.queue.Unpublished;
import weir.queue.Verdict;

/** Turns readings into a verdict that does not flicker: a change needs evidence beyond noise, and must hold a while. */
final class Judge {
    private static final double HOLD_SECONDS = 2.5;
    private static final double IDLE_SECONDS = 15;
    private static final double SHORTEST_STALL_SECONDS = 10;
    private static final double UNKNOWN_PAUSE_SECONDS = 5;
    private static final double STUCK_HANDOFF_SECONDS = 10;
    private static final double PROMPT_PICKUP_SECONDS = 2;
    private static final double PAUSES_REMEMBERED_SECONDS = 900;
    /** In standard deviations of the difference that random arrivals and completions would show by chance. */
    private static final double CONVINCING = 2.5;

    private static final double STILL_LIKELY = 0.7;

    /**
     * A verdict with what supports it.
     *
     * @param since when its evidence began
     */
    record Judgement(
            Verdict verdict, double since, @Nullable Double drainSeconds) {}

    private record Pause(double endedAt, double seconds) {}

    private record Level(double at, long partial) {}

    private final Deque<Pause> pauses = new ArrayDeque<>();
    private final Deque<Level> levels = new ArrayDeque<>();
    private @Nullable Reading previous;
    private Verdict verdict = Verdict.NO_DATA;
    private Verdict candidate = Verdict.NO_DATA;
    private double verdictSince;
    private double candidateSince;
    private double lastCompletion;
    private double lastActivity;
    private double outboxHead;
    private double outboxHeadSince;

    /** Nothing was seen for a while, so that nothing can be said of that time. */
    void interrupt() {
        previous = null;
        verdict = Verdict.NO_DATA;
        levels.clear();
    }

    Judgement judge(Reading reading, @Nullable Rates trend) {
        double now = seconds(reading.at());
        observe(reading, trend, now);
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
            outboxHead = Double.NaN;
        } else if (reading.flow().completed() > before.flow().completed()) {
            // Only the part of a pause in which work waited says how long jobs take.
            double waited =
                    before.backlog() == null ? 0 : before.backlog().waits().oldest();
            pauses.addLast(new Pause(now, Math.min(now - lastCompletion, waited)));
            lastCompletion = now;
            lastActivity = now;
        } else if (reading.flow().arrived() > before.flow().arrived()) {
            lastActivity = now;
        }
        pauses.removeIf(pause -> pause.endedAt() < now - PAUSES_REMEMBERED_SECONDS);
        if (reading.counts().containsKey(JobState.PARTIAL)) {
            levels.addLast(new Level(now, reading.countOrZero(JobState.PARTIAL)));
        }
        levels.removeIf(level -> level.at() < now - FlowMeter.SHORT_SECONDS);
        Unpublished unpublished = reading.unpublished();
        if (unpublished != null) {
            double head =
                    seconds(unpublished.size().asOf()) - unpublished.ages().oldest();
            if (Double.isNaN(outboxHead) || Math.abs(head - outboxHead) > 0.01) {
                outboxHeadSince = Double.isNaN(outboxHead) && unpublished.ages().oldest() > 3 * STUCK_HANDOFF_SECONDS
                        ? head
                        : now;
                outboxHead = head;
            }
        }
    }

    private Verdict weigh(Reading reading, @Nullable Rates trend, double now) {
        Backlog backlog = reading.backlog();
        Rates rates = reading.flow().rates();
        if (backlog == null || reading.server().isFarBehind()) {
            return Verdict.NO_DATA;
        }
        long waiting = backlog.size().value();
        // Where counts are far apart, a completion may simply not have been counted yet.
        double quiet = seconds(backlog.size().asOf()) - lastCompletion;
        boolean stalled = waiting > 0
                && rates != null
                && Math.min(quiet, backlog.waits().oldest()) >= stallSeconds(reading, rates);
        Unpublished unpublished = reading.unpublished();
        if (unpublished != null
                && isStuck(unpublished, rates, now)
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
        boolean stopped = rates.completions() == 0 && backlog.waits().oldest() >= SHORTEST_STALL_SECONDS;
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

    /** Slow jobs finish far apart, so a stall is a pause well beyond the usual. One long pause does not make a habit. */
    private double stallSeconds(Reading reading, Rates rates) {
        double usual = pauses.stream()
                .map(Pause::seconds)
                .sorted(Comparator.reverseOrder())
                .skip(pauses.size() > 2 ? 1 : 0)
                .findFirst()
                .orElse(UNKNOWN_PAUSE_SECONDS);
        // Inferred rates rest on counters, which can be ten seconds late.
        return Math.max(SHORTEST_STALL_SECONDS * (rates.exact() ? 1 : 1.5), liveLeases(reading) == 0 ? 0 : 3 * usual);
    }

    /** The oldest row stays put while new ones pile up. One row that the dispatcher skips is not a stuck dispatcher. */
    private boolean isStuck(Unpublished unpublished, @Nullable Rates rates, double now) {
        return unpublished.ages().oldest() >= STUCK_HANDOFF_SECONDS
                && now - outboxHeadSince >= STUCK_HANDOFF_SECONDS / 2
                && (rates == null || unpublished.size().value() >= rates.arrivals() * STUCK_HANDOFF_SECONDS / 2);
    }

    private @Nullable Double drainSeconds(Reading reading) {
        Rates rates = reading.flow().rates();
        Backlog backlog = reading.backlog();
        if (rates == null || backlog == null || backlog.size().value() == 0 || rates.net() <= 0) {
            return null;
        }
        boolean shrinking =
                verdict == Verdict.DRAINING || (verdict == Verdict.KEEPING_UP && candidate == Verdict.DRAINING);
        return shrinking ? backlog.size().value() / rates.net() : null;
    }

    private static long liveLeases(Reading reading) {
        return reading.countOrZero(JobState.RUNNING)
                - (reading.backlog() == null ? 0 : reading.backlog().expiredLeases());
    }

    static double seconds(Instant time) {
        return time.toEpochMilli() / 1000.0;
    }
}
