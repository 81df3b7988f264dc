package weir.monitor.findings;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Breakdown.Cell;
import weir.model.Dimension;
import weir.model.Finding.What;
import weir.model.Format;
import weir.model.Place;
import weir.model.Severity;

/** Jobs that no worker may take, for the reason in the mapping's {@code held_by}: Paused, or else Blocked. */
record HeldRule(What what) implements Rule {
    private static final String PAUSED = "paused";

    /** Jobs that wait for others to finish, which is how a workflow runs. */
    private static final String DEPENDENCY = "dependency";

    @Override
    public @Nullable Claim check(Site site, boolean shown) {
        if (site.place().held().isEmpty() || !(site.isWhole() || site.is(Dimension.QUEUE))) {
            return null;
        }
        return site.place().held().entrySet().stream()
                .filter(held -> isSaid(site, held.getKey(), held.getValue()))
                .max(Map.Entry.comparingByValue((a, b) -> Long.compare(a.jobs(), b.jobs())))
                .map(held -> claim(site, held.getKey(), held.getValue()))
                .orElse(null);
    }

    private boolean isSaid(Site site, String reason, Place.Held held) {
        if (reason.isEmpty() || reason.equals(PAUSED) != (what == What.PAUSED)) {
            return false;
        }
        if (reason.equals(DEPENDENCY)) {
            return held.oldestAge() > site.survey().target();
        }
        // The job in the way may only be taking as long as others have.
        double usual = 2 * site.activity().longestRun();
        return what == What.PAUSED
                || site.atWork() == 0
                || usual < SilenceRule.MIN_SECONDS
                || site.secondsSinceAttemptEnded() > usual;
    }

    private Claim claim(Site site, String reason, Place.Held held) {
        String jobs = Format.counted(held.jobs(), "job") + (held.jobs() == 1 ? " waits" : " wait");
        String cause = switch (reason) {
            case PAUSED -> " in a paused queue";
            case DEPENDENCY -> " for other jobs to finish";
            default -> " behind " + site.survey().setting().secrets().mask(reason);
        };
        return new Claim(
                site,
                what,
                Severity.WARNING,
                site.now(),
                false,
                () -> jobs + cause + ", the oldest added " + Format.duration(held.oldestAge()) + " ago.",
                what == What.PAUSED
                        ? "Resume the queue when the reason for the pause has passed."
                        : "Retry, release or delete the job that is in the way.");
    }

    @Override
    public long weight(Cell cell, Survey survey) {
        return cell.held();
    }
}
