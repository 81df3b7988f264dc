package weir.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import weir.capacity.Burst;
import weir.capacity.BusyPeriod;
import weir.capacity.Replay;
import weir.capacity.ServiceRate;
import weir.capacity.Sizing;
import weir.capacity.Trace;
import weir.capacity.TraceStep;
import weir.model.Format;
import weir.report.ChartData.Level;
import weir.report.ChartData.Line;
import weir.report.ChartData.Row;
import weir.scale.ChartUnit;

/** Builds the data for each chart of a capacity review. */
public final class ReviewCharts {
    public static final List<Line> WHAT_IF =
            List.of(new Line("Recorded backlog", "queued", false), new Line("What-if", "partial", false));
    private static final int MAX_COLUMNS = 700;
    private static final int MAX_DOTS = 400;

    private ReviewCharts() {}

    /** The recorded backlog of a burst, and its replay. */
    public static ChartData whatIf(Trace trace, Burst burst, Replay.Outcome outcome) {
        NavigableMap<Long, Double> replayed = new TreeMap<>();
        outcome.points().forEach(point -> replayed.put(point.millis(), point.backlog()));
        long end = Math.max(burst.to(), replayed.lastKey());
        NavigableMap<Long, Double> recorded = new TreeMap<>();
        TraceStep before = null;
        for (TraceStep step : trace.between(burst.from(), end).steps()) {
            if (before != null && !step.follows(before)) {
                recorded.put(recorded.lastKey() + 1, Double.NaN);
            }
            recorded.putIfAbsent(step.from(), step.openingBacklog());
            recorded.put(step.to(), step.closingBacklog());
            before = step;
        }
        List<Row> rows = Stream.concat(recorded.keySet().stream(), replayed.keySet().stream())
                .distinct()
                .sorted()
                .map(time -> new Row((double) time, interpolate(recorded, time), interpolate(replayed, time)))
                .toList();
        return new ChartData("Backlog, recorded and replayed", null, ChartUnit.COUNT, WHAT_IF, rows, null);
    }

    private static double interpolate(NavigableMap<Long, Double> line, long time) {
        Map.Entry<Long, Double> before = line.floorEntry(time);
        Map.Entry<Long, Double> after = line.ceilingEntry(time);
        if (before == null || after == null) {
            return Double.NaN;
        }
        double part = (double) (time - before.getKey()) / Math.max(1, after.getKey() - before.getKey());
        return before.getValue() + part * (after.getValue() - before.getValue());
    }

    public static ChartData waits(Sizing sizing, double targetSeconds) {
        return new ChartData(
                "Longest wait as workers are added",
                sizing.unit(),
                ChartUnit.SECONDS,
                List.of(new Line("Longest wait", "partial", true)),
                sizing.curve().stream()
                        .map(step -> new Row(step.workers(), step.worstWait()))
                        .toList(),
                new Level(targetSeconds, "target " + Format.duration(targetSeconds)));
    }

    public static ChartData throughput(ServiceRate service) {
        List<BusyPeriod> counted = service.periods().stream()
                .filter(period -> period.running() > 0)
                .sorted(Comparator.comparingDouble(BusyPeriod::running))
                .toList();
        int stride = Math.max(1, Math.ceilDiv(counted.size(), MAX_DOTS));
        Double plateau = service.plateau();
        return new ChartData(
                "Throughput against jobs running at once",
                "Jobs running at once",
                ChartUnit.RATE,
                List.of(new Line("Finished", "done", true)),
                Stream.iterate(0, index -> index < counted.size(), index -> index + stride)
                        .map(counted::get)
                        .map(period -> new Row(period.running(), period.rate()))
                        .toList(),
                plateau == null ? null : new Level(plateau, "plateau " + Format.rate(plateau)));
    }

    static ChartData flow(Trace trace) {
        return new ChartData(
                "Arrivals and completions, as means",
                null,
                ChartUnit.RATE,
                List.of(
                        new Line("Arrivals", "queued", false),
                        new Line("Completions", "done", false),
                        new Line("Failed attempts", "failed", false)),
                downsample(
                        trace,
                        part -> List.of(
                                part.rate(TraceStep::arrived),
                                part.rate(TraceStep::completed),
                                part.rate(TraceStep::failedAttempts))),
                null);
    }

    static ChartData backlog(Trace trace) {
        return new ChartData(
                "Backlog, at its peaks",
                null,
                ChartUnit.COUNT,
                List.of(new Line("Backlog", "queued", false)),
                downsample(trace, part -> List.of(part.peak(TraceStep::peakBacklog))),
                null);
    }

    /**
     * Reduces a trace to one row for each pixel column, with a break in the line for each gap that is at least as wide.
     */
    private static List<Row> downsample(Trace trace, Function<Trace, List<Double>> values) {
        List<TraceStep> all = trace.steps();
        long width = Math.ceilDiv(all.getLast().to() - all.getFirst().from(), MAX_COLUMNS);
        List<Row> rows = new ArrayList<>();
        TraceStep reached = all.getFirst();
        for (List<TraceStep> column : all.stream()
                .collect(groupingBy(step -> step.from() / width, TreeMap::new, toList()))
                .values()) {
            if (column.getFirst().from() - reached.to() > width
                    && !column.getFirst().follows(reached)) {
                rows.add(new Row((double) reached.to(), values.apply(new Trace(List.of()))));
            }
            reached = column.getLast();
            rows.add(new Row((column.getFirst().from() + reached.to()) / 2.0, values.apply(new Trace(column))));
        }
        return rows;
    }
}
