package weir.monitor.findings;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;
import weir.model.Finding.What;
import weir.model.Format;
import weir.model.Severity;

/** A worker's jobs are stuck, and it has done nothing since. One that is only slow, or has restarted, goes on with others. */
final class DeadWorkerRule implements Rule {
    /** By worker, the most jobs that it was seen stuck with. Others reclaim them one by one. */
    private final Map<@Nullable String, Long> inHand = new HashMap<>();

    @Override
    public @Nullable Claim check(Site site, boolean shown) {
        Activity activity = site.activity();
        long stuck = site.place().expired();
        double seen = Math.max(activity.lastStart(), activity.lastEnd());
        if (site.is(Dimension.WORKER) && stuck == 0) {
            inHand.remove(site.place().name());
        }
        if (!site.is(Dimension.WORKER)
                || stuck == 0
                || site.atWork() > 0
                || (activity.wasServed() && seen > site.now() - site.oldestWait())) {
            return null;
        }
        long held = inHand.merge(site.place().name(), stuck, Math::max);
        double since = activity.wasServed() ? seen : site.now() - site.oldestWait();
        return new Claim(
                site,
                What.DEAD_WORKER,
                Severity.WARNING,
                since,
                true,
                () -> "it went silent with " + Format.counted(held, "job") + " in hand.",
                "Find out why it stopped, and requeue its jobs unless other workers reclaim them.");
    }

    @Override
    public boolean isSymptom() {
        return true;
    }

    /** It stays listed after its jobs are reclaimed, since the worker is still missing. */
    @Override
    public double clearSeconds() {
        return 300;
    }
}
