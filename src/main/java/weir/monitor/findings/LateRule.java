package weir.monitor.findings;

import org.jspecify.annotations.Nullable;
import weir.model.Breakdown.Cell;
import weir.model.Dimension;
import weir.model.Finding.What;
import weir.model.Format;
import weir.model.Rates;
import weir.model.Severity;
import weir.model.Verdict;

/** Jobs have waited longer than the target. */
final class LateRule implements Rule {
    /** It ends below this part of the target, so that waits around the target do not make it flicker. */
    private static final double ENDS_BELOW = 0.8;

    @Override
    public @Nullable Claim check(Site site, boolean shown) {
        double target = site.survey().target();
        long passedOver = site.place().passedOver();
        // A kind or a tenant is named only if it is passed over as a whole.
        boolean ownLine = site.isWhole()
                || site.is(Dimension.QUEUE)
                || (passedOver > 0 && site.now() - site.activity().lastStart() > Rates.TREND_SECONDS);
        if (!ownLine || site.waiting() == 0 || site.oldestWait() <= target * (shown ? ENDS_BELOW : 1)) {
            return null;
        }
        String advice = "Add workers if this is more than the usual burst.";
        if (site.place().expired() == site.waiting()) {
            advice = "Requeue or cancel the stuck jobs, which no worker reclaims.";
        } else if (passedOver > 0) {
            advice = "Look at the oldest jobs: their priority or the workers' claim query keeps them back.";
        } else if (site.activity().direction().verdict() == Verdict.FALLING_BEHIND) {
            advice = FallingBehindRule.advice(site);
        }
        return new Claim(
                site,
                What.LATE,
                Severity.WARNING,
                site.now() - (site.oldestWait() - target),
                true,
                () -> site.describeBacklog() + ", against a target of " + Format.duration(target) + "."
                        + (passedOver == 0
                                ? ""
                                : " Newer jobs are going ahead of " + Format.count(passedOver) + " of them."),
                advice);
    }

    @Override
    public long weight(Cell cell, Survey survey) {
        return cell.oldestWait() > survey.target() * ENDS_BELOW ? cell.backlog() : 0;
    }

    @Override
    public boolean isSymptom() {
        return true;
    }
}
