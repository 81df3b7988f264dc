package weir.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import weir.history.DetailsTable.Step;
import weir.history.HistoryTables.Mark;
import weir.history.Tally.Peaks;
import weir.model.BreakdownRow;
import weir.model.Count;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.Format;
import weir.model.Place;
import weir.scale.TimeRange;

/**
 * The {@link Details} of a range of time, step by step.
 *
 * @param from like {@code to}, at or beyond what was asked for, since details are stored by whole steps
 * @param steps by the epoch second at which each starts; none for a time that was not watched
 * @param findings those that held at any time in it, the earliest first
 */
public record DetailedRange(
        Instant from, Instant to, long stepSeconds, NavigableMap<Long, Details> steps, List<RecordedFinding> findings) {
    public static final DetailedRange NONE =
            new DetailedRange(Instant.EPOCH, Instant.EPOCH, 10, new TreeMap<>(), List.of());

    public static final String UNWATCHED =
            "Weir did not watch in this range, so it has no record of places, findings or errors.";

    private static final int MAX_SUMMED_PLACES = 2000;
    private static final int MAX_STORED_STEPS = 1500;
    private static final int MAX_STEPS = 360;

    /** A recorder is this far behind the present at most. */
    private static final int UNWRITTEN_SECONDS = 4;

    /** One place in one step, which ends at that time. The tally is null where the place is unknown. */
    public record Point(
            long millis, double seconds, @Nullable Tally tally) {}

    /** The stored steps that overlap a range, joined where there are too many to draw. */
    static DetailedRange read(History history, long from, long to) {
        Step step =
                Collections.max(history.readingBoth(tables -> tables.details().finest(from, to, MAX_STORED_STEPS)));
        long first = step.length.floor(from);
        long recordedUntil = Collections.max(history.readingBoth(tables -> tables.mark(Mark.RECORDER_SEEN)));
        long end = Math.min(step.length.floor(to - 1) + step.length.seconds(), Math.max(to, recordedUntil));
        long length = step.length.seconds() * Math.ceilDiv(end - first, (long) step.length.seconds() * MAX_STEPS);
        Map<Long, byte[]> rows = new HashMap<>();
        history.readingBoth(tables -> tables.details().rows(step, first, to))
                .forEach(some -> some.forEach((start, row) -> rows.merge(
                        start, row, BinaryOperator.maxBy(Comparator.comparingDouble(DetailsFormat::seconds)))));
        NavigableMap<Long, Details> steps = new TreeMap<>();
        rows.forEach((start, row) -> steps.merge(
                start - (start - first) % length,
                DetailsFormat.decode(row),
                (one, other) -> one.plus(other).keeping(2 * DetailsFormat.MAX_PLACES)));
        Instant began = Instant.ofEpochSecond(first);
        Instant ended = Instant.ofEpochSecond(end);
        return new DetailedRange(began, ended, length, steps, history.findings(began, ended));
    }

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

    public TimeRange millis() {
        return new TimeRange(from.toEpochMilli(), to.toEpochMilli());
    }

    public double watchedSeconds() {
        return steps.values().stream().mapToDouble(Details::seconds).sum();
    }

    /** Such as "4m 10s of 15m was watched"; empty if next to all of it was. */
    public String coverage() {
        double watched = watchedSeconds();
        long length = Duration.between(from, to).toSeconds();
        return watched >= 0.99 * (double) length - UNWRITTEN_SECONDS
                ? ""
                : Format.duration(watched) + " of " + Format.duration((double) length) + " was watched";
    }

    /** The places of a {@link #sum}, worst first. Their counts are peaks, and their rates are of the watched time. */
    public List<BreakdownRow> rows(Details sum, Dimension by) {
        Map<@Nullable String, Finding> worst = new HashMap<>();
        findings.stream()
                .map(RecordedFinding::finding)
                .filter(finding -> finding.place().containsKey(by))
                .sorted(Finding.WORST_FIRST)
                .forEach(finding -> worst.putIfAbsent(finding.place().get(by), finding));
        Map<@Nullable String, Tally> places = new HashMap<>(sum.by(by).byName());
        // A finding can outlast its place's jobs, as a dead worker's does.
        worst.keySet().forEach(name -> places.computeIfAbsent(name, _ -> tally(by, name)));
        List<BreakdownRow> rows = new ArrayList<>();
        places.forEach((name, tally) -> rows.add(row(name, worst.get(name), tally, sum, by == Dimension.WORKER)));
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
