package weir.monitor.findings;

import org.jspecify.annotations.Nullable;
import weir.model.Backlog;
import weir.model.EpochSeconds;
import weir.model.JobState;
import weir.model.OutboxBacklog;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Verdict;

/**
 * Decides which verdict one reading supports. A new verdict gets a test here, and a place in {@link #find}.
 *
 * @param trend the rates over the last minute
 * @param shown the verdict on show, which takes less evidence to keep than another takes to replace it
 */
record VerdictRules(
        Reading reading, Backlog backlog, @Nullable Rates trend, Activity activity, Verdict shown) {
    private static final double IDLE_SECONDS = 15;
    private static final double MIN_STALL_SECONDS = 10;
    private static final double USUAL_PAUSES_IN_A_STALL = 3;
    /** How long running jobs of an unknown pace are given, where no lease runs out first. */
    private static final double MAX_UNKNOWN_JOB_SECONDS = 900;

    /** A backlog that is younger than this is only jobs on their way to a worker. */
    private static final double PROMPT_PICKUP_SECONDS = 2;

    /** In standard deviations of the difference that random arrivals and completions would show by chance. */
    private static final double STRONG_EVIDENCE = 2.5;

    private static final double WEAK_EVIDENCE = 0.7;

    /** The first verdict that holds, the gravest first. */
    Verdict find() {
        Verdict verdict = byNumbers();
        boolean green = verdict == Verdict.IDLE || verdict == Verdict.KEEPING_UP || verdict == Verdict.DRAINING;
        return green && !reading.doubts().isEmpty() ? Verdict.NO_DATA : verdict;
    }

    private Verdict byNumbers() {
        Rates rates = reading.flow().rates();
        if (reading.server().isFarBehind() || reading.unseenQueue() != null) {
            return Verdict.NO_DATA;
        }
        if (isHandoffStuck(rates)) {
            return Verdict.HANDOFF_STUCK;
        }
        if (rates == null) {
            return Verdict.NO_DATA;
        }
        if (isStalled(rates)) {
            return Verdict.STALLED;
        }
        if (isIdle()) {
            return Verdict.IDLE;
        }
        if (trend == null || isTooEarlyToTell(rates, trend)) {
            return Verdict.NO_DATA;
        }
        if (isDrainingSlowJobs(rates)) {
            return Verdict.DRAINING;
        }
        if (isFallingBehind(rates, trend)) {
            return Verdict.FALLING_BEHIND;
        }
        if (isDraining(rates, trend)) {
            return Verdict.DRAINING;
        }
        // With work waiting and none finishing, a stall is only a matter of time.
        boolean stopped = rates.completions() == 0 && oldestWait() >= MIN_STALL_SECONDS;
        return stopped ? Verdict.FALLING_BEHIND : Verdict.KEEPING_UP;
    }

    /** Whether the reading plainly contradicts the verdict on show, which then goes at once. */
    static boolean contradicts(Reading reading, Verdict shown) {
        Rates rates = reading.flow().rates();
        Backlog backlog = reading.backlog();
        return switch (shown) {
            // These are false as soon as their test fails.
            case NO_DATA, IDLE, STALLED, HANDOFF_STUCK -> true;
            case DRAINING -> (backlog != null && backlog.size().value() == 0) || (rates != null && rates.net() <= 0);
            case FALLING_BEHIND -> rates != null && rates.net() > 0;
            default -> false;
        };
    }

    /** A stall that holds up far more jobs than the outbox does is the greater trouble. */
    private boolean isHandoffStuck(@Nullable Rates rates) {
        OutboxBacklog outbox = reading.unpublished();
        return outbox != null
                && activity.outbox().isStuck(outbox, rates, now())
                && !(rates != null
                        && isStalled(rates)
                        && waiting() > 2 * outbox.size().value());
    }

    private boolean isStalled(Rates rates) {
        return waiting() > 0 && Math.min(secondsWithoutCompletion(), oldestWait()) >= stallSeconds(rates);
    }

    /** Slow jobs finish far apart, so a stall is a pause well beyond the usual. */
    private double stallSeconds(Rates rates) {
        // Inferred rates rest on counters, which can be ten seconds late.
        double shortest = MIN_STALL_SECONDS * (rates.exact() ? 1 : 1.5);
        if (reading.atWork() <= 0) {
            return shortest;
        }
        return Math.max(longestUsualPause(), canTellSlowFromDead() ? shortest : MAX_UNKNOWN_JOB_SECONDS);
    }

    private boolean isIdle() {
        return waiting() == 0
                && reading.countOrZero(JobState.RUNNING) == 0
                && now() - activity.lastMove() >= IDLE_SECONDS;
    }

    private boolean isTooEarlyToTell(Rates rates, Rates minute) {
        return (shown == Verdict.NO_DATA && waiting() > 0 && moves(minute) == 0)
                || (isBetweenSlowJobs(rates) && !canTellSlowFromDead());
    }

    /** Between the completions of slow jobs the rates are all zero, which is no change of direction. */
    private boolean isDrainingSlowJobs(Rates rates) {
        return shown == Verdict.DRAINING
                && isBetweenSlowJobs(rates)
                && secondsWithoutCompletion() <= longestUsualPause();
    }

    private boolean isFallingBehind(Rates rates, Rates minute) {
        // Jobs that pause as partial leave no backlog, and do not finish either.
        boolean pausing =
                activity.partialGrowth() >= Math.max(5, 0.2 * rates.arrivals() * rates.seconds()) && rates.net() < 0;
        return pausing
                || (oldestWait() >= PROMPT_PICKUP_SECONDS
                        && netRateHasSign(-1, rates, minute, shown == Verdict.FALLING_BEHIND));
    }

    private boolean isDraining(Rates rates, Rates minute) {
        boolean already = shown == Verdict.DRAINING;
        return (already || oldestWait() >= PROMPT_PICKUP_SECONDS)
                && waiting() > 0
                && rates.completions() != 0
                && netRateHasSign(1, rates, minute, already);
    }

    /** By more than chance: over ten seconds or, if those do not disagree, over the minute. */
    private static boolean netRateHasSign(int sign, Rates rates, Rates minute, boolean alreadyShown) {
        double recent = sign * significance(rates);
        boolean lopsided =
                sign * rates.net() > 0.6 * moves(rates) && moves(rates) * rates.seconds() >= (sign > 0 ? 1 : 5);
        boolean overTheMinute = sign * significance(minute) >= STRONG_EVIDENCE
                && recent >= (alreadyShown ? -WEAK_EVIDENCE : WEAK_EVIDENCE);
        return recent >= (alreadyShown ? WEAK_EVIDENCE : STRONG_EVIDENCE) || lopsided || overTheMinute;
    }

    private static double significance(Rates rates) {
        double events = moves(rates) * rates.seconds();
        return events == 0 ? 0 : rates.net() * rates.seconds() / Math.sqrt(events);
    }

    private static double moves(Rates rates) {
        return rates.arrivals() + rates.completions();
    }

    private boolean isBetweenSlowJobs(Rates rates) {
        return waiting() > 0 && reading.atWork() > 0 && moves(rates) == 0;
    }

    /** Before the jobs' pace is known, only a stuck job tells dead workers from busy ones. */
    private boolean canTellSlowFromDead() {
        return activity.gaps().isKnown() || backlog.expiredLeases() > 0;
    }

    private double longestUsualPause() {
        return USUAL_PAUSES_IN_A_STALL * activity.gaps().usualPause(reading.atWork());
    }

    /** Up to the last count, since a later completion may simply not have been counted yet. */
    private double secondsWithoutCompletion() {
        return EpochSeconds.seconds(backlog.size().asOf()) - activity.lastCompletion();
    }

    private long waiting() {
        return backlog.size().value();
    }

    private double oldestWait() {
        return backlog.waits().oldest();
    }

    private double now() {
        return EpochSeconds.seconds(reading.at());
    }
}
