package weir.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.history.Details.ShownFinding;
import weir.history.Tally.Peaks;
import weir.model.BreakdownRow;
import weir.model.Count;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.Format;
import weir.model.Place;

/**
 * The {@link Details} of a range of time, step by step.
 *
 * @param from like {@code to}, at or beyond what was asked for, since details are stored by whole steps
 * @param steps by the epoch second at which each starts; none for a time that was not watched
 */
public record DetailedRange(Instant from, Instant to, long stepSeconds, NavigableMap<Long, Details> steps) {
    public static final DetailedRange NONE = new DetailedRange(Instant.EPOCH, Instant.EPOCH, 10, new TreeMap<>());

    private static final int MAX_SUMMED_PLACES = 2000;

    /** One place in one step, which ends at that time. The tally is null where the place is unknown. */
    public record Point(
            long millis, double seconds, @Nullable Tally tally) {}

    /** It takes a while, so a caller keeps the result. */
    public Details sum() {
        return steps.values().stream()
                .reduce(Details.NONE, (sum, step) -> sum.plus(step).keeping(MAX_SUMMED_PLACES));
    }

    /** A point for each step on record, and an unknown one after each that a gap follows. */
    public List<Point> points(Dimension by, @Nullable String name) {
        List<Point> points = new ArrayList<>();
        steps.forEach((start, step) -> {
            if (!points.isEmpty() && points.getLast().millis() < start * 1000) {
                points.add(new Point(points.getLast().millis() + 1, 0, null));
            }
            points.add(new Point(
                    Math.min(to.toEpochMilli(), (start + stepSeconds) * 1000),
                    step.seconds(),
                    step.by(by).of(name)));
        });
        return points;
    }

    /** One place over the whole range. */
    public Tally tally(Dimension by, @Nullable String name) {
        Tally sum = Tally.NOTHING;
        for (Details step : steps.values()) {
            Tally part = step.by(by).of(name);
            sum = part == null ? sum.asPartial() : sum.plus(part);
        }
        return sum;
    }

    /** Such as "4m 10s of 15m were watched"; empty if next to all of it was. */
    public String coverage() {
        double watched = steps.values().stream().mapToDouble(Details::seconds).sum();
        long length = Duration.between(from, to).toSeconds();
        return watched >= 0.99 * (double) length - 3
                ? ""
                : (watched == 0 ? "None" : Format.duration(watched)) + " of " + Format.duration((double) length)
                        + " was watched";
    }

    /** The places of a {@link #sum}, worst first. Their counts are peaks, and their rates are of the watched time. */
    public List<BreakdownRow> rows(Details sum, Dimension by) {
        Map<@Nullable String, Finding> findings = new HashMap<>();
        sum.findings().stream()
                .map(ShownFinding::finding)
                .filter(finding -> finding.place().containsKey(by))
                .sorted(Finding.WORST_FIRST)
                .forEach(finding -> findings.putIfAbsent(finding.place().get(by), finding));
        Map<@Nullable String, Tally> places = new HashMap<>(sum.by(by).byName());
        // A finding can outlast its place's jobs, as a dead worker's does.
        findings.keySet().forEach(name -> places.computeIfAbsent(name, _ -> tally(by, name)));
        List<BreakdownRow> rows = new ArrayList<>();
        places.forEach((name, tally) -> rows.add(row(name, findings.get(name), tally, sum, by == Dimension.WORKER)));
        rows.sort(BreakdownRow.WORST_FIRST);
        return rows;
    }

    private BreakdownRow row(
            @Nullable String name, @Nullable Finding finding, Tally tally, Details sum, boolean worker) {
        Peaks peaks = tally.peaks();
        return new BreakdownRow(
                name,
                finding,
                new Count(peaks.backlog(), sum.exact(), to),
                peaks.backlog() == 0 ? null : peaks.oldestWait(),
                false,
                peaks.running() == Peaks.UNKNOWN ? null : new Count(peaks.running(), sum.exact(), to),
                worker || peaks.backingOff() == Peaks.UNKNOWN ? null : new Count(peaks.backingOff(), sum.exact(), to),
                worker ? null : (double) tally.moves().arrived() / sum.seconds(),
                (double) tally.moves().completed() / sum.seconds(),
                BreakdownRow.failedShare(tally.moves(), sum.showsFailures(), sum.unplaced()),
                sum.exact(),
                tally.runs().total() == 0
                        ? null
                        : new Place.RunTimes(
                                tally.runs().percentile(0.5), tally.runs().percentile(0.95), tally.runs()),
                null,
                worker && tally.lastWorked() > 0
                        ? Math.max(0, (double) (to.getEpochSecond() - tally.lastWorked()))
                        : null,
                tally.partial() ? BreakdownRow.Basis.PART_OF_A_RANGE : BreakdownRow.Basis.RANGE);
    }
}
