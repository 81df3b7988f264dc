package weir.monitor.findings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Breakdown.Cell;
import weir.model.Dimension;
import weir.model.EpochSeconds;
import weir.model.Finding.What;
import weir.model.Format;
import weir.model.Place;
import weir.model.Reading;
import weir.model.Severity;
import weir.model.WaitingGroup;

/** Several tenants wait long behind the jobs of one. */
final class StarvedRule implements Rule {
    private static final long MIN_BACKLOG = 100;
    private static final double MIN_SHARE_OF_ONE = 0.7;
    private static final int MIN_TENANTS = 3;

    /** They must have waited this part of the target, or a minute if that is shorter. */
    private static final double PART_OF_TARGET = 0.2;

    @Override
    public @Nullable Claim check(Site site, boolean shown) {
        double ease = shown ? 0.5 : 1;
        double limit = ease * Math.min(60, PART_OF_TARGET * site.survey().target());
        List<Place> tenants = site.survey().reading().breakdown().by(Dimension.TENANT);
        if (!(site.isWhole() || site.is(Dimension.QUEUE))
                || site.waiting() < ease * MIN_BACKLOG
                || site.oldestWait() < limit
                || tenants.isEmpty()
                || tenants.getFirst().backlog() < ease * MIN_SHARE_OF_ONE * site.waiting()) {
            return null;
        }
        List<Cell> cells = site.cells();
        Map<String, Long> backlogs = new HashMap<>();
        cells.stream()
                .filter(cell -> cell.names().tenant() != null)
                .forEach(cell -> backlogs.merge(String.valueOf(cell.names().tenant()), cell.backlog(), Long::sum));
        Map.Entry<String, Long> large =
                backlogs.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(null);
        if (large == null || large.getValue() < ease * MIN_SHARE_OF_ONE * site.waiting()) {
            return null;
        }
        // Jobs that came later than the others hold no one up, however many they are.
        if (leastJobsOlderThan(limit, large.getValue(), site.survey().reading()) < ease * MIN_BACKLOG) {
            return null;
        }
        List<String> starved = cells.stream()
                .filter(cell -> cell.oldestWait() >= limit)
                .map(cell -> cell.names().tenant())
                .filter(tenant -> tenant != null && !tenant.equals(large.getKey()))
                .distinct()
                .sorted()
                .toList();
        if (starved.size() < MIN_TENANTS) {
            return null;
        }
        return new Claim(
                site,
                What.STARVED,
                Severity.WARNING,
                site.now() - limit,
                true,
                () -> Format.counted(starved.size(), "tenant") + " have waited over " + Format.duration(limit)
                        + " behind "
                        + Format.counted(large.getValue(), "job") + " of " + large.getKey() + ". It hits "
                        + String.join(", ", starved.subList(0, MIN_TENANTS))
                        + (starved.size() == MIN_TENANTS
                                ? ""
                                : " and " + Format.count(starved.size() - MIN_TENANTS) + " more")
                        + ".",
                "Give the large tenant's jobs a lower priority or a queue of their own, or add workers.");
    }

    /** Of a tenant that has so many waiting, even if all the other waiting jobs are that old too. */
    private static long leastJobsOlderThan(double seconds, long its, Reading reading) {
        double since = EpochSeconds.seconds(reading.at()) - seconds;
        List<WaitingGroup> all =
                reading.backlog() == null ? List.of() : reading.backlog().waiting();
        return its
                - all.stream()
                        .filter(jobs -> jobs.since() > since)
                        .mapToLong(WaitingGroup::count)
                        .sum();
    }

    @Override
    public boolean isSymptom() {
        return true;
    }

    @Override
    public boolean listsTenants() {
        return false;
    }
}
