package weir.cli;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.model.BreakdownColumn;
import weir.model.BreakdownRow;
import weir.model.Dimension;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.UsageException;
import weir.service.QueueDescription;
import weir.service.QueueService;

@Command(name = "top", description = "Breaks the jobs down by named queue, kind, tenant or worker, the worst first.")
final class TopCommand extends SourceCommand implements Callable<Integer> {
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

    @Option(names = "--json", description = "Print one line of JSON.")
    private boolean json;

    @Mixin
    private final TargetOption target = new TargetOption();

    record TopJson(String by, List<RowJson> rows) {}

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
            boolean ratesExact) {
        static RowJson of(BreakdownRow row) {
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
                    Stream.of(row.backlog(), row.running(), row.backingOff())
                            .allMatch(count -> count == null || count.exact()),
                    row.ratesExact());
        }

        private static @Nullable Double rounded(@Nullable Double value) {
            return value == null ? null : Math.round(value * 1000) / 1000.0;
        }
    }

    @Override
    public Integer call() throws InterruptedException {
        try (QueueService queue = openQueue()) {
            Dimension dimension = dimension(queue.description());
            Snapshot snapshot = queue.snapshot(period, target.value());
            List<BreakdownRow> rows = BreakdownRow.of(snapshot, dimension, Integer.MAX_VALUE);
            if (json) {
                out().println(Json.of(new TopJson(
                        dimension.word(), rows.stream().map(RowJson::of).toList())));
            } else if (rows.isEmpty()) {
                out().println("No " + dimension.word() + " has a job that waits, runs, backs off or has just moved.");
            } else {
                table(rows).forEach(out()::println);
            }
            Reading reading = Objects.requireNonNull(snapshot.reading());
            Stream.concat(Stream.ofNullable(reading.unseenQueue()), reading.notes().stream())
                    .forEach(note -> err().println("Note: " + note));
        }
        return ExitCode.OK;
    }

    private Dimension dimension(QueueDescription queue) {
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

    private static List<String> table(List<BreakdownRow> rows) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(
                Stream.of(BreakdownColumn.values()).map(BreakdownColumn::title).toList());
        rows.forEach(row -> lines.add(Stream.of(BreakdownColumn.values())
                .map(column -> column.text(row))
                .toList()));
        return TextColumns.aligned(lines);
    }
}
