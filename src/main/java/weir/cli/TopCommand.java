package weir.cli;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.history.DetailedRange;
import weir.history.Details;
import weir.history.Tally;
import weir.jobs.TimeParser;
import weir.model.BreakdownColumn;
import weir.model.BreakdownRow;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.TimeHistogram;
import weir.model.TimeHistogram.Bar;
import weir.model.UsageException;
import weir.service.QueueDescription;
import weir.service.QueueService;

@Command(name = "top", description = "Breaks the jobs down by named queue, kind, tenant or worker, the worst first.")
final class TopCommand extends SourceCommand implements Callable<Integer> {
    private static final int MAX_BARS = 12;
    private static final int BAR_WIDTH = 40;

    @Option(
            names = "--by",
            paramLabel = "WHAT",
            description = "queue, kind, tenant or worker. By default, the first of these that the table has.")
    private @Nullable Dimension by;

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "Watch this long first; by default 5s. Rates and run times are of its last minute.")
    private Duration period = Duration.ofSeconds(5);

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "Show what history recorded from then on, such as 2h or 09:00, and do not watch.")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", description = "The end of that range. Default: now.")
    private @Nullable String until;

    @Option(names = "--histogram", description = "Also print each place's run times, and in a range its errors.")
    private boolean histogram;

    @Option(names = "--json", description = "Print one line of JSON.")
    private boolean json;

    @Mixin
    private final TargetOption target = new TargetOption();

    /** The range and its watched seconds are null for a live table. */
    record TopJson(
            String by,
            List<RowJson> rows,
            @Nullable String since,
            @Nullable String until,
            @Nullable Double watchedS) {}

    record BarJson(double fromS, double toS, long attempts) {}

    record ErrorJson(String error, long attempts) {}

    record RowJson(
            @Nullable String name,
            long backlog,
            @Nullable Double oldestWaitS,
            @Nullable Long running,
            @Nullable Long backingOff,
            @Nullable Double arrivalsPerS,
            @Nullable Double completionsPerS,
            @Nullable Double failedShare,
            @Nullable Double runP50S,
            @Nullable Double runP95S,
            @Nullable String finding,
            boolean countsExact,
            boolean ratesExact,
            List<BarJson> runHistogram,
            @Nullable Double heldForS,
            @Nullable Double lastSeenS,
            @Nullable List<ErrorJson> errors) {
        static RowJson of(BreakdownRow row, @Nullable Tally tally) {
            boolean whole = row.basis() != BreakdownRow.Basis.PART_OF_A_RANGE;
            return new RowJson(
                    row.name(),
                    row.backlog().value(),
                    rounded(row.oldestWait()),
                    row.running() == null ? null : row.running().value(),
                    row.backingOff() == null ? null : row.backingOff().value(),
                    rounded(row.arrivals()),
                    rounded(row.completions()),
                    row.failedShare(),
                    row.runTimes() == null ? null : rounded(row.runTimes().p50()),
                    row.runTimes() == null ? null : rounded(row.runTimes().p95()),
                    row.finding() == null ? null : row.finding().what().word(),
                    whole
                            && Stream.of(row.backlog(), row.running(), row.backingOff())
                                    .allMatch(count -> count == null || count.exact()),
                    whole && row.ratesExact(),
                    runs(row).bars(Integer.MAX_VALUE).stream()
                            .map(bar -> new BarJson(bar.from(), bar.to(), bar.count()))
                            .toList(),
                    rounded(row.heldFor()),
                    rounded(row.silence()),
                    tally == null
                            ? null
                            : tally.commonestErrors().stream()
                                    .map(error -> new ErrorJson(error.getKey(), error.getValue()))
                                    .toList());
        }

        private static @Nullable Double rounded(@Nullable Double value) {
            return value == null ? null : Math.round(value * 1000) / 1000.0;
        }
    }

    @Override
    public Integer call() throws InterruptedException {
        if (since == null && until != null) {
            throw new UsageException("--until ends a recorded range, so it needs --since.");
        }
        try (QueueService queue = openQueue()) {
            Dimension dimension = dimension(queue.description());
            if (since == null) {
                printLive(queue, dimension);
            } else {
                Instant now = queue.jobs().now();
                printRecorded(
                        queue.past()
                                .details(TimeParser.range(
                                        since, until == null ? "now" : until, now, ZoneId.systemDefault())),
                        dimension);
            }
        }
        return ExitCode.OK;
    }

    private void printLive(QueueService queue, Dimension dimension) throws InterruptedException {
        Snapshot snapshot = queue.snapshot(period, target.value());
        List<BreakdownRow> rows = BreakdownRow.of(snapshot, dimension, Integer.MAX_VALUE);
        if (json) {
            out().println(Json.of(new TopJson(
                    dimension.word(),
                    rows.stream().map(row -> RowJson.of(row, null)).toList(),
                    null,
                    null,
                    null)));
        } else if (rows.isEmpty()) {
            out().println("No " + dimension.word() + " has a job that waits, runs, backs off or has just moved.");
        } else {
            print(rows, dimension, _ -> Tally.NOTHING);
        }
        Reading reading = Objects.requireNonNull(snapshot.reading());
        Stream.concat(Stream.ofNullable(reading.unseenQueue()), reading.notes().stream())
                .forEach(note -> err().println("Note: " + note));
    }

    private void printRecorded(DetailedRange range, Dimension dimension) {
        Details sum = range.sum();
        List<BreakdownRow> rows = range.rows(sum, dimension);
        Function<BreakdownRow, Tally> tally =
                row -> Objects.requireNonNullElse(sum.by(dimension).of(row.name()), Tally.NOTHING);
        if (json) {
            out().println(Json.of(new TopJson(
                    dimension.word(),
                    rows.stream().map(row -> RowJson.of(row, tally.apply(row))).toList(),
                    range.from().toString(),
                    range.to().toString(),
                    RowJson.rounded(range.watchedSeconds()))));
        } else if (!rows.isEmpty()) {
            out().println("Peaks and mean rates of " + range.millis().describe(ZoneId.systemDefault()));
            print(rows, dimension, tally);
        } else if (!range.steps().isEmpty()) {
            out().println("No " + dimension.word() + " had a job while Weir watched.");
        }
        if (range.steps().isEmpty()) {
            err().println(DetailedRange.UNWATCHED + " Keep the window open, or run \"weir record\".");
        } else if (!range.coverage().isEmpty()) {
            err().println("Note: Only " + range.coverage() + ".");
        }
        if (!range.steps().isEmpty() && sum.by(dimension).cut()) {
            err().println("Note: Only the largest of each step are kept. ≥ marks one that was not kept throughout.");
        }
    }

    private Dimension dimension(QueueDescription queue) {
        if (by != null && !by.isFollowed()) {
            throw new UsageException("Weir can filter jobs by " + by.word() + ", but not break them down by it.");
        }
        List<Dimension> present = Dimension.of(queue.capabilities());
        if (by == null ? present.isEmpty() : !present.contains(by)) {
            throw new UsageException(queue.name() + " has no column for "
                    + (by == null ? "a queue, kind, tenant or worker" : "\"" + by.word() + "\"") + ". "
                    + (present.isEmpty()
                            ? "Map one in a mapping file."
                            : "Use --by "
                                    + present.stream().map(Dimension::word).collect(Collectors.joining(" or ")) + "."));
        }
        return by == null ? present.getFirst() : by;
    }

    private void print(List<BreakdownRow> rows, Dimension dimension, Function<BreakdownRow, Tally> tally) {
        List<BreakdownColumn> columns = Stream.of(BreakdownColumn.values())
                .filter(column -> column.isShown(dimension, since == null))
                .toList();
        List<List<String>> lines = new ArrayList<>();
        lines.add(columns.stream().map(column -> column.title(dimension)).toList());
        rows.forEach(row ->
                lines.add(columns.stream().map(column -> column.text(row)).toList()));
        TextColumns.aligned(lines).forEach(out()::println);
        if (histogram) {
            rows.forEach(row -> printHistogram(row, tally.apply(row)));
        }
    }

    private void printHistogram(BreakdownRow row, Tally tally) {
        List<Bar> bars = runs(row).bars(MAX_BARS);
        long most = bars.stream().mapToLong(Bar::count).max().orElse(1);
        out().println();
        out().println(row.label() + ": " + Format.counted(runs(row).total(), "timed attempt"));
        TextColumns.aligned(bars.stream()
                        .map(bar -> List.of("  " + bar.label(), Format.count(bar.count()), "#".repeat((int)
                                        Math.ceilDiv(BAR_WIDTH * bar.count(), most))))
                        .toList())
                .forEach(out()::println);
        tally.commonestErrors()
                .forEach(error -> out().println("  " + Format.count(error.getValue()) + " failed: " + error.getKey()));
    }

    private static TimeHistogram runs(BreakdownRow row) {
        return row.runTimes() == null ? TimeHistogram.NONE : row.runTimes().histogram();
    }
}
