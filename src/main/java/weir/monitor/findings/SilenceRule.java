package weir.monitor.findings;

import org.jspecify.annotations.Nullable;
import weir.model.Dimension;
import weir.model.Finding.What;
import weir.model.Format;
import weir.model.Rates;
import weir.model.Severity;

/** Work waits and no attempt ends: Unserved where workers take only other jobs, and Stalled otherwise. */
final class SilenceRule implements Rule {
    static final double MIN_SECONDS = 10;

    /** One place among many is more often quiet by chance than all of them are. */
    private static final double MIN_WAIT_OF_A_PART = 15;

    private static final double USUAL_PAUSES_IN_A_STALL = 3;
    private static final double MAX_PICKUP_SECONDS = 90;

    /** How long running jobs of an unknown pace are given, where no lease runs out first. */
    private static final double MAX_UNKNOWN_JOB_SECONDS = 900;

    private static final double OVERTAKEN_SECONDS = 5;

    @Override
    public @Nullable Claim check(Site site, boolean shown) {
        Survey survey = site.survey();
        if (site.waiting() == 0 || survey.reading().blindSpot() != null) {
            return null;
        }
        if (site.isWhole()) {
            return isSilent(site, shown) ? stalled(site, site) : null;
        }
        Site whole = survey.whole();
        double served = Math.max(site.activity().lastEnd(), site.activity().lastStart());
        // If other jobs have been worked since its own last was, their workers were alive and passed it by.
        boolean passedBy = site.atWork() == 0 && whole.activity().lastStart() > served + OVERTAKEN_SECONDS;
        if (site.is(Dimension.QUEUE) && !passedBy && isSilent(whole, shown)) {
            return stalled(site, whole);
        }
        if (site.waiting() == site.place().expired()
                || !isSilent(site, shown)
                || !(shown || site.oldestWait() >= MIN_WAIT_OF_A_PART)) {
            return null;
        }
        if (site.atWork() > 0) {
            return site.is(Dimension.QUEUE) ? stalled(site, site) : null;
        }
        return passedBy && (shown || isSkipped(site)) ? unserved(site) : null;
    }

    @Override
    public boolean isSymptom() {
        return true;
    }

    /** It is false as soon as an attempt ends. */
    @Override
    public double clearSeconds() {
        return 0;
    }

    /** Once it is known, it outlasts the cancelling of the jobs that had waited longest. */
    static boolean isSilent(Site site, boolean known) {
        double quiet = site.secondsSinceAttemptEnded();
        if (site.atWork() > 0) {
            // Jobs that have just started have had no time to end.
            quiet = Math.min(quiet, site.survey().countedAt() - site.activity().resumedAt());
        }
        if (site.waiting() == 0 || site.rates() == null || quiet < MIN_SECONDS) {
            return false;
        }
        return (known ? quiet : Math.min(quiet, site.oldestWait())) >= limit(site);
    }

    /** Slow jobs finish far apart, so a stall is a pause well beyond the usual. */
    private static double limit(Site site) {
        // Jobs that come and go unseen are known from counters, which can be ten seconds late.
        double shortest = MIN_SECONDS * (site.isWhole() && site.survey().unseenPerSecond() > 0 ? 1.5 : 1);
        if (site.atWork() <= 0 && !site.survey().mayMissRunningJobs()) {
            return Math.clamp(1.5 * site.activity().usualPickup(), shortest, MAX_PICKUP_SECONDS);
        }
        if (!site.isWhole()) {
            // Its few workers may all have drawn a long job.
            shortest = Math.max(MIN_WAIT_OF_A_PART, 2 * site.activity().longestRun());
        }
        return Math.max(longestUsualPause(site), canTellSlowFromDead(site) ? shortest : MAX_UNKNOWN_JOB_SECONDS);
    }

    /** Before the jobs' pace is known, only a stuck job tells dead workers from busy ones. */
    static boolean canTellSlowFromDead(Site site) {
        return site.activity().gaps().isKnown() || site.place().expired() > 0;
    }

    static double longestUsualPause(Site site) {
        return USUAL_PAUSES_IN_A_STALL * site.activity().gaps().usualPause(site.atWork());
    }

    /** Where workers are shared, a place may only be waiting for its turn. */
    private static boolean isSkipped(Site site) {
        if (site.is(Dimension.QUEUE)) {
            return site.activity().wasServedOutOfTurn()
                    || site.oldestWait() - site.survey().whole().place().newestStarted() > OVERTAKEN_SECONDS;
        }
        // A kind shares its queue's workers, so they must have time for new jobs. A few old leftovers are only late.
        Rates trend = site.trend();
        return site.is(Dimension.KIND)
                && site.place().newestStarted() < OVERTAKEN_SECONDS
                && (site.activity().wasServed() || (trend != null && trend.inflow() > 0));
    }

    private static Claim stalled(Site site, Site silent) {
        long running = site.atWork();
        return new Claim(
                site,
                What.STALLED,
                Severity.CRITICAL,
                silent.activity().lastEnd(),
                true,
                () -> site.describeBacklog() + ". Nothing has finished for at least "
                        + Format.duration(site.now() - silent.activity().lastEnd())
                        + (running <= 0 ? ", and no job is running." : ", with " + Format.count(running) + " running."),
                running <= 0
                        ? "Check that the workers are up and can reach the database."
                        : "Check whether the workers have died, or hang on something that they call.");
    }

    private static Claim unserved(Site site) {
        double quiet = Math.min(site.secondsSinceAttemptEnded(), site.oldestWait());
        return new Claim(
                site,
                What.UNSERVED,
                Severity.CRITICAL,
                site.now() - quiet,
                true,
                () -> site.describeBacklog() + ", and no worker has taken one for at least " + Format.duration(quiet)
                        + ".",
                site.is(Dimension.QUEUE)
                        ? "Start a worker for this queue, or check the queue names that the workers were given."
                        : "Check that the workers have a handler for this kind.");
    }
}
