package weir.cli;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.jobs.TimeParser;
import weir.model.UsageException;
import weir.report.Incident;
import weir.report.IncidentPage;
import weir.report.IncidentSummary;
import weir.scale.TimeRange;
import weir.service.QueueService;
import weir.store.AtomicFile;

@Command(
        name = "incident",
        description = "Writes what happened in a range, to whom, and what was done, as an HTML page.")
final class IncidentCommand extends SourceCommand implements Runnable {
    @Option(
            names = "--since",
            paramLabel = "TIME",
            required = true,
            description = "Such as 2h, 09:00 or \"yesterday 14:30\".")
    private String since = "";

    @Option(names = "--until", paramLabel = "TIME", description = "Default: now.")
    private String until = "now";

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "Ends in .html.")
    private Path file = Path.of("");

    @Mixin
    private final TargetOption target = new TargetOption();

    @Override
    public void run() {
        if (!file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.html?")) {
            throw new UsageException("--out must end in .html, unlike " + file + ".");
        }
        requireFolderOf(file);
        ZoneId zone = ZoneId.systemDefault();
        try (QueueService queue = openQueue()) {
            TimeRange range = TimeParser.range(since, until, queue.jobs().now(), zone);
            warnOfUnseenQueue(queue);
            queue.team().absence().ifPresent(err()::println);
            Incident incident = queue.past().backfillAndReadIncident(range, target.value());
            AtomicFile.export(file, new IncidentPage(incident, zone));
            IncidentSummary summary = new IncidentSummary(incident);
            Stream.concat(
                            Stream.of(summary.headline(), summary.failures(), summary.lateness()),
                            summary.warnings().stream())
                    .filter(line -> !line.isEmpty())
                    .forEach(out()::println);
            out().println("Wrote " + file + ".");
        }
    }
}
