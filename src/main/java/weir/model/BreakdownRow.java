package weir.model;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One named queue, kind, tenant or worker, as the Breakdown screen and {@code weir top} show it. A number is null where
 * it is unknown.
 *
 * @param name null for the jobs that have none
 * @param finding the worst that names this place
 * @param oldestWait seconds; also null while nothing waits
 * @param failedShare of the attempts that ended, from 0 to 1
 * @param heldFor for a worker, the seconds for which it has held its oldest job
 * @param silence for a worker, the seconds from when it was last seen until now, or until the end of the range
 */
public record BreakdownRow(
        @Nullable String name,
        @Nullable Finding finding,
        Count backlog,
        @Nullable Double oldestWait,
        boolean waitIsLowerBound,
        @Nullable Count running,
        @Nullable Count backingOff,
        @Nullable Double arrivals,
        @Nullable Double completions,
        @Nullable Double failedShare,
        boolean ratesExact,
        Place.@Nullable RunTimes runTimes,
        @Nullable Double heldFor,
        @Nullable Double silence,
        Basis basis) {
    /** What time the numbers are of. */
    public enum Basis {
        /** Counts are of now, and rates and run times of the last minute. */
        LIVE,
        /** Counts are the peaks of a recorded range, rates are its means, and run times come from a histogram. */
        RANGE,
        /** The same, but only of the steps in which the place was among those that are kept. */
        PART_OF_A_RANGE
    }

    /** Fewer waiting jobs than this come and go too fast to order rows by. */
    private static final long FEW = 10;

    public static final Comparator<BreakdownRow> WORST_FIRST = Comparator.comparing(
                    BreakdownRow::finding,
                    Comparator.nullsLast(Comparator.comparing(Finding::severity, Comparator.reverseOrder())
                            .thenComparing(Finding::what)))
            .thenComparingLong(row -> row.backlog.value() < FEW ? 0 : -row.backlog.value())
            .thenComparing(BreakdownRow::name, Comparator.nullsLast(Comparator.naturalOrder()));

    /** The places with the largest backlogs, up to {@code most}, and any other that has a finding; worst first. */
    public static List<BreakdownRow> of(Snapshot snapshot, Dimension by, int most) {
        Reading reading = snapshot.reading();
        Backlog backlog = reading == null ? null : reading.backlog();
        if (reading == null || backlog == null) {
            return List.of();
        }
        Map<@Nullable String, Finding> findings = new HashMap<>();
        snapshot.findings().stream()
                .filter(finding -> finding.place().containsKey(by))
                .forEach(finding -> findings.putIfAbsent(finding.place().get(by), finding));
        List<BreakdownRow> rows = new ArrayList<>();
        for (Place place : reading.breakdown().by(by)) {
            Finding finding = findings.remove(place.name());
            if (rows.size() < most || finding != null) {
                rows.add(of(place, finding, by, reading, backlog));
            }
        }
        // A finding can outlast its place's jobs, as a dead worker's does.
        findings.forEach((name, finding) -> rows.add(of(idle(name, reading), finding, by, reading, backlog)));
        rows.sort(WORST_FIRST);
        return rows;
    }

    /** One place, even if it has no job now. Null until jobs are counted by its dimension. */
    public static @Nullable BreakdownRow of(Snapshot snapshot, Dimension.Value wanted) {
        Reading reading = snapshot.reading();
        Dimension by = wanted.dimension();
        if (reading == null
                || reading.backlog() == null
                || !reading.breakdown().places().containsKey(by)) {
            return null;
        }
        Place place = reading.breakdown().by(by).stream()
                .filter(each -> wanted.name().equals(each.name()))
                .findFirst()
                .orElseGet(() -> idle(wanted.name(), reading));
        Finding finding = snapshot.findings().stream()
                .filter(each -> wanted.name().equals(each.place().get(by)))
                .findFirst()
                .orElse(null);
        return of(place, finding, by, reading, reading.backlog());
    }

    private static Place idle(@Nullable String name, Reading reading) {
        Rates trend = reading.breakdown().whole().trend();
        Rates still = trend == null ? null : new Rates(Moves.NONE, trend.seconds(), trend.exact());
        return new Place(name, 0, 0, 0, Double.NaN, 0, 0, 0, Map.of(), Moves.NONE, still, still, null, null, null);
    }

    private static BreakdownRow of(
            Place place, @Nullable Finding finding, Dimension by, Reading reading, Backlog backlog) {
        Breakdown all = reading.breakdown();
        Count running = reading.counts().get(JobState.RUNNING);
        Count scheduled = reading.counts().get(JobState.SCHEDULED);
        Rates rates = place.trend();
        // A job that waits for its turn or its time is no worker's.
        boolean worker = by == Dimension.WORKER;
        // Past a limit, jobs are counted and not followed, and so are in no place.
        boolean allPlaced = all.whole().backlog() == backlog.size().value();
        Instant at = backlog.size().asOf();
        Breakdown.Presence presence = worker ? all.workers().get(place.name()) : null;
        double heldFor = presence == null || presence.jobs().isEmpty()
                ? Double.NaN
                : presence.jobs().getFirst().seconds();
        double silence = presence == null ? Double.NaN : presence.silence();
        if (presence == null && finding != null && finding.what() == Finding.What.DEAD_WORKER) {
            silence = Duration.between(finding.since(), reading.at()).toMillis() / 1000.0;
        }
        return new BreakdownRow(
                place.name(),
                finding,
                new Count(place.backlog(), backlog.size().exact() && allPlaced, at),
                place.backlog() == 0 ? null : place.oldestWait(),
                backlog.waitsAreLowerBounds(),
                running == null ? null : new Count(place.atWork() + place.expired(), running.exact(), running.asOf()),
                worker || (scheduled == null && reading.states().contains(JobState.SCHEDULED))
                        ? null
                        : new Count(
                                place.backingOff(),
                                scheduled == null || (scheduled.exact() && reading.progress() >= 1),
                                at),
                worker || rates == null ? null : rates.arrivals(),
                rates == null ? null : rates.completions(),
                rates == null ? null : failedShare(rates.moves(), reading.showsFailures(), all.unplaced()),
                rates != null && rates.exact(),
                place.runTimes(),
                Double.isNaN(heldFor) ? null : heldFor,
                Double.isNaN(silence) ? null : silence,
                Basis.LIVE);
    }

    /** Unknown if the table cannot show a failure, or if successes that were seen in no place could change it much. */
    public static @Nullable Double failedShare(Moves moves, boolean showsFailures, long unplaced) {
        boolean unknown = moves.attemptsFailed() == 0
                ? moves.attemptsEnded() == 0 || !showsFailures
                : unplaced > moves.attemptsEnded() / 10;
        return unknown ? null : (double) moves.attemptsFailed() / moves.attemptsEnded();
    }

    public String label() {
        return name == null ? "(none)" : Format.printable(name);
    }
}
