package weir.monitor.findings;

import org.jspecify.annotations.Nullable;
import weir.model.Rates;
import weir.model.Verdict;

/**
 * Which way the backlog of one place is going: idle, keeping up, falling behind or draining. A change counts only once
 * it has held a while, or the old direction is plainly false.
 */
final class Direction {
    /** A backlog that is younger than this is only jobs on their way to a worker. */
    private static final double PROMPT_PICKUP_SECONDS = 2;

    private static final double HOLD_SECONDS = 2.5;
    private static final double IDLE_SECONDS = 15;

    /** In standard deviations of the difference that random arrivals and completions would show by chance. */
    private static final double STRONG_EVIDENCE = 2.5;

    private static final double WEAK_EVIDENCE = 0.7;

    private Verdict shown = Verdict.NO_DATA;
    private Verdict candidate = Verdict.NO_DATA;
    private double shownSince;
    private double candidateSince;
    private long mostWaiting;
    private double grewAt;
    private long mostAtWork;

    void reset() {
        shown = Verdict.NO_DATA;
    }

    void observe(Site site) {
        Verdict found = find(site);
        if (found != candidate || shown == Verdict.NO_DATA) {
            candidate = found;
            candidateSince = site.now();
        }
        if (found != shown && (isContradicted(site) || site.now() - candidateSince >= HOLD_SECONDS)) {
            shown = found;
            shownSince = candidateSince;
            mostWaiting = 0;
            mostAtWork = 0;
        }
        grewAt = site.waiting() > mostWaiting ? site.now() : grewAt;
        mostWaiting = Math.max(mostWaiting, site.waiting());
        mostAtWork = Math.max(mostAtWork, site.atWork());
    }

    Verdict verdict() {
        return shown;
    }

    double since() {
        return shownSince;
    }

    /** When the backlog was last larger than at any time since this direction began. */
    double grewAt() {
        return grewAt;
    }

    /** The most jobs that have run at once since this direction began. */
    long mostAtWork() {
        return mostAtWork;
    }

    /** How long the backlog will take to clear; null unless it is shrinking. */
    @Nullable
    Double drainSeconds(Site site) {
        Rates rates = site.rates();
        boolean shrinking = shown == Verdict.DRAINING || (shown == Verdict.KEEPING_UP && candidate == Verdict.DRAINING);
        if (!shrinking || rates == null || site.waiting() == 0) {
            return null;
        }
        CompletionGaps gaps = site.activity().gaps();
        // A minute that holds one round of slow jobs, or none, says little of their pace.
        boolean slow = (rates.seconds() > Rates.TREND_SECONDS / 2 || rates.outflow() == 0)
                && gaps.usualPause(site.atWork()) > Rates.TREND_SECONDS / 2;
        double net = slow ? gaps.completions(site.atWork()) - rates.inflow() : rates.net();
        return net > 0 && Double.isFinite(net) ? site.waiting() / net : null;
    }

    private Verdict find(Site site) {
        Rates rates = site.rates();
        Rates minute = site.trend();
        if (rates == null || minute == null) {
            return Verdict.NO_DATA;
        }
        if (site.waiting() + site.atWork() == 0 && site.now() - site.activity().lastMove() >= IDLE_SECONDS) {
            return Verdict.IDLE;
        }
        boolean betweenSlowJobs = site.waiting() > 0 && site.atWork() > 0 && moves(rates) == 0;
        if ((shown == Verdict.NO_DATA && site.waiting() > 0 && moves(minute) == 0)
                || (betweenSlowJobs && !SilenceRule.canTellSlowFromDead(site))) {
            return Verdict.NO_DATA;
        }
        // Between the completions of slow jobs the rates are all zero, which is no change of direction.
        if (shown == Verdict.DRAINING
                && betweenSlowJobs
                && site.secondsSinceAttemptEnded() <= SilenceRule.longestUsualPause(site)) {
            return Verdict.DRAINING;
        }
        if (isGrowing(site, shown == Verdict.FALLING_BEHIND)) {
            return Verdict.FALLING_BEHIND;
        }
        boolean draining = shown == Verdict.DRAINING;
        if ((draining || site.oldestWait() >= PROMPT_PICKUP_SECONDS)
                && site.waiting() > 0
                && rates.outflow() > 0
                && netRateHasSign(1, rates, minute, draining)) {
            return Verdict.DRAINING;
        }
        // With work waiting and none finishing, a stall is only a matter of time.
        boolean stopped = rates.outflow() == 0 && site.oldestWait() >= SilenceRule.MIN_SECONDS;
        return stopped ? Verdict.FALLING_BEHIND : Verdict.KEEPING_UP;
    }

    private boolean isContradicted(Site site) {
        Rates rates = site.rates();
        return switch (shown) {
            case DRAINING -> site.waiting() == 0 || (rates != null && rates.net() <= 0);
            case FALLING_BEHIND -> rates != null && rates.net() > 0;
            case KEEPING_UP -> false;
            default -> true;
        };
    }

    static boolean isGrowing(Site site, boolean already) {
        Rates rates = site.rates();
        Rates minute = site.trend();
        return rates != null
                && minute != null
                && site.oldestWait() >= PROMPT_PICKUP_SECONDS
                && netRateHasSign(-1, rates, minute, already);
    }

    /** By more than chance: over ten seconds or, if those do not disagree, over the minute. */
    private static boolean netRateHasSign(int sign, Rates rates, Rates minute, boolean already) {
        double recent = sign * significance(rates);
        boolean lopsided =
                sign * rates.net() > 0.6 * moves(rates) && moves(rates) * rates.seconds() >= (sign > 0 ? 1 : 5);
        boolean overTheMinute =
                sign * significance(minute) >= STRONG_EVIDENCE && recent >= (already ? -WEAK_EVIDENCE : WEAK_EVIDENCE);
        return recent >= (already ? WEAK_EVIDENCE : STRONG_EVIDENCE) || lopsided || overTheMinute;
    }

    private static double significance(Rates rates) {
        double events = moves(rates) * rates.seconds();
        return events == 0 ? 0 : rates.net() * rates.seconds() / Math.sqrt(events);
    }

    private static double moves(Rates rates) {
        return rates.inflow() + rates.outflow();
    }
}
