package weir.monitor.findings;

import org.jspecify.annotations.Nullable;
import weir.model.Breakdown.Cell;
import weir.model.Dimension;
import weir.model.Finding.What;
import weir.model.Format;
import weir.model.Place;
import weir.model.Rates;
import weir.model.Severity;
import weir.monitor.findings.Activity.Streak;

/** Too many attempts fail, whether their jobs back off or end. */
final class FailingRule implements Rule {
    /** Failures must go on for this long, so that a blip is none. */
    private static final double MIN_SECONDS = 5;

    /** With fewer jobs than this it is their own fault, however often they are retried. */
    private static final long MIN_JOBS = 5;

    private static final long MIN_ATTEMPTS = 10;
    private static final double USUAL_SHARE = 0.1;
    private static final double MIN_SHARE = 0.25;
    private static final double CRITICAL_SHARE = 0.5;

    /** In standard deviations above the usual share. It is high, since it is asked each second of every place. */
    private static final double EVIDENCE = 5;

    /** Back-off spreads attempts out, so a pause in them is no recovery. */
    private static final double MAX_BACK_OFF_SECONDS = 900;

    private static final int MAX_ERROR_LENGTH = 120;

    /** The attempts of a period. The {@code unseen} ones succeeded somewhere, and perhaps here. */
    private record Attempts(long failed, long seen, double unseen, double seconds) {
        static Attempts of(Site site, @Nullable Rates rates) {
            if (rates == null) {
                return new Attempts(0, 0, 0, 0);
            }
            boolean included = site.isWhole() && site.survey().setting().scope() == null;
            double unseen = included ? 0 : site.survey().unseenPerSecond();
            return new Attempts(
                    rates.moves().attemptsFailed(),
                    rates.moves().attemptsEnded(),
                    unseen * rates.seconds(),
                    rates.seconds());
        }

        double share() {
            return failed == 0 ? 0 : failed / (seen + unseen);
        }

        boolean areFailing() {
            double all = seen + unseen;
            return failed >= MIN_ATTEMPTS
                    && share() >= MIN_SHARE
                    && failed - USUAL_SHARE * all >= EVIDENCE * Math.sqrt(all * USUAL_SHARE * (1 - USUAL_SHARE));
        }

        Attempts without(Attempts part) {
            return new Attempts(failed - part.failed, seen - part.seen, 0, seconds);
        }

        boolean areHealthy() {
            return seen >= MIN_ATTEMPTS && share() <= USUAL_SHARE;
        }
    }

    @Override
    public @Nullable Claim check(Site site, boolean shown) {
        Place.Failures failures = site.place().failures();
        Streak streak = site.activity().streak();
        if (failures == null && streak.attempts() == 0) {
            return null;
        }
        Attempts recent = Attempts.of(site, site.place().rates());
        Attempts minute = Attempts.of(site, site.place().trend());
        if (minute.unseen() == 0 && isOutage(site, streak)) {
            String lasting = Format.duration(site.now() - streak.first());
            return claim(site, 1, streak.first(), "every attempt has failed for " + lasting);
        }
        boolean lasts = failures != null && failures.jobs() >= MIN_JOBS && failures.seconds() >= MIN_SECONDS;
        boolean holds = shown
                ? Math.max(recent.share(), minute.share()) > 1.5 * USUAL_SHARE && !recent.areHealthy()
                : lasts
                        && (recent.areFailing()
                                || (minute.areFailing() && recent.share() >= MIN_SHARE && !sharedAnOutage(site)));
        if (!holds) {
            return null;
        }
        Attempts told = recent.failed() >= MIN_ATTEMPTS ? recent : minute;
        return claim(
                site,
                told.share(),
                site.now() - Math.min(told.seconds(), failures == null ? 0 : failures.seconds()),
                (told.unseen() > 0 ? "at least " : "") + Math.round(100 * told.share())
                        + "% of attempts failed in the last " + Format.duration(told.seconds()));
    }

    /** The other jobs failed too and have recovered, so the minute's failures say nothing of this place. */
    private static boolean sharedAnOutage(Site site) {
        Site whole = site.survey().whole();
        Attempts minute = Attempts.of(whole, whole.place().trend())
                .without(Attempts.of(site, site.place().trend()));
        Attempts recent = Attempts.of(whole, whole.place().rates())
                .without(Attempts.of(site, site.place().rates()));
        return minute.share() > USUAL_SHARE && recent.areHealthy();
    }

    /** Nothing has succeeded since the failures began. This also finds a place with too few jobs for a share. */
    private static boolean isOutage(Site site, Streak streak) {
        long retrying = site.place().backingOff() + site.waiting() + site.atWork();
        Place.Failures failures = site.place().failures();
        long jobs = Math.max(
                failures == null ? 0 : failures.jobs(),
                streak.forGood() + site.place().backingOff());
        return !site.is(Dimension.TENANT)
                && !site.is(Dimension.WORKER)
                && Math.min(jobs, streak.attempts()) >= MIN_JOBS
                && streak.last() - streak.first() >= MIN_SECONDS
                && site.now() - streak.last() < (retrying > 0 ? MAX_BACK_OFF_SECONDS : Rates.TREND_SECONDS);
    }

    private static Claim claim(Site site, double share, double since, String failed) {
        long backingOff = site.place().backingOff();
        return new Claim(
                site,
                What.FAILING,
                share >= CRITICAL_SHARE && !site.is(Dimension.TENANT) ? Severity.CRITICAL : Severity.WARNING,
                since,
                true,
                () -> failed + error(site) + "."
                        + (backingOff == 0
                                ? ""
                                : " " + Format.counted(backingOff, "job") + (backingOff == 1 ? " is" : " are")
                                        + " backing off."),
                site.is(Dimension.WORKER)
                        ? "Restart this worker, or take it out: the others succeed."
                        : "Mend the cause of the error, and then retry the jobs that have given up.");
    }

    /** Masked before it is cut, since half a secret would no longer be recognised. */
    private static String error(Site site) {
        String error = site.place().error();
        if (error == null || error.isBlank()) {
            return "";
        }
        String masked = site.survey().setting().secrets().mask(error);
        String line = masked.strip().lines().findFirst().orElse("");
        boolean fits = line.codePointCount(0, line.length()) <= MAX_ERROR_LENGTH;
        return ", \"" + (fits ? line : line.substring(0, line.offsetByCodePoints(0, MAX_ERROR_LENGTH)) + "…") + "\"";
    }

    @Override
    public long weight(Cell cell, Survey survey) {
        return cell.recent().attemptsFailed();
    }

    /** Time for a wider or narrower place to show itself. */
    @Override
    public double raiseSeconds() {
        return 2.5;
    }
}
