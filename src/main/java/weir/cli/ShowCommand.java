package weir.cli;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import weir.jobs.document.Document;
import weir.jobs.document.DocumentReader;
import weir.jobs.search.ExactNameCheck;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Format;
import weir.model.UsageException;
import weir.monitor.line.Lines;
import weir.monitor.line.Outlook;
import weir.monitor.line.TenantOutlook;
import weir.scan.Progress;
import weir.service.QueueService;

@Command(
        name = "show",
        description = "Shows a job, a document or a tenant, with its place in line and when it should be done.")
final class ShowCommand extends SourceCommand implements Callable<Integer> {
    @Option(names = "--job", paramLabel = "ID", description = "A job.")
    private @Nullable String job;

    @Option(names = "--document", paramLabel = "ID", description = "A document, with all of its jobs.")
    private @Nullable String document;

    @Option(names = "--tenant", paramLabel = "NAME", description = "All of a tenant's jobs.")
    private @Nullable String tenant;

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "Watch the workers this long first; by default 15s. A time needs 20 jobs to start meanwhile.")
    private Duration period = Duration.ofSeconds(15);

    @Option(names = "--json", description = "Print one line of JSON.")
    private boolean json;

    /** The state is null if the job's row was deleted during the watch. */
    record JobJson(
            String job,
            @Nullable String document,
            @Nullable String state,
            @Nullable Long ahead,
            @Nullable Double startsInS,
            @Nullable Double finishesInS,
            @Nullable String sentence) {}

    record TenantJson(
            String tenant,
            long waiting,
            long running,
            long stuck,
            @Nullable Long scheduled,
            @Nullable Long failed,
            @Nullable Double finishesInS,
            String sentence) {}

    @Override
    public Integer call() throws InterruptedException {
        if (Stream.of(job, document, tenant).filter(given -> given != null).count() != 1) {
            throw new UsageException("Give one of --job ID, --document ID and --tenant NAME.");
        }
        ExactNameCheck.requireFilled("job id", job);
        ExactNameCheck.requireFilled("document id", document);
        ExactNameCheck.requireFilled("tenant", tenant);
        try (QueueService queue = openQueue()) {
            if (tenant != null) {
                showTenant(queue, tenant);
            } else if (job != null) {
                showJob(queue, Field.KEY, job);
            } else {
                showJob(queue, Field.DOCUMENT, String.valueOf(document));
            }
        }
        return ExitCode.OK;
    }

    private void showJob(QueueService queue, Field by, String id) throws InterruptedException {
        DocumentReader reader = queue.documents();
        Document found = reader.find(by, id, Progress.NONE).orElseThrow(() -> {
            warnOfUnseenQueue(queue);
            return new UsageException("No " + (by == Field.KEY ? "job" : "document") + " has the id \""
                    + Format.printable(id) + "\". \"weir find\" also looks for names and parts of ids.");
        });
        String key = found.job().key();
        Optional<Document> latest = Optional.of(found);
        Outlook outlook = null;
        if (!found.underWay().isEmpty()) {
            Lines lines = queue.linesAfter(period);
            latest = reader.read(key, Progress.NONE).map(read -> by == Field.KEY ? read.jobAlone() : read);
            outlook = latest.flatMap(read -> lines.of(read.underWay())
                            .map(polled -> read.pagesAreJobs() ? polled : polled.forLater(read.state())))
                    .orElse(null);
        }
        ZoneId zone = ZoneId.systemDefault();
        String sentence = outlook == null ? null : outlook.sentence(zone);
        if (json) {
            out().println(Json.of(new JobJson(
                    key,
                    found.job().document(),
                    latest.map(read -> read.state().word()).orElse(null),
                    outlook == null ? null : outlook.ahead(),
                    outlook == null ? null : tenths(outlook.startsIn()),
                    outlook == null ? null : tenths(outlook.finishesIn()),
                    sentence)));
        } else {
            latest.map(read -> read.summary(zone, sentence))
                    .orElse("The job " + key + " left the table while Weir watched.")
                    .lines()
                    .forEach(line -> out().println(Format.printable(line)));
        }
    }

    private void showTenant(QueueService queue, String typed) throws InterruptedException {
        if (!queue.capabilities().slicesBy(Dimension.TENANT)) {
            throw new UsageException(
                    queue.description().name() + " has no column for \"tenant\". Map one in a mapping file.");
        }
        String name = queue.dimensionNames(Dimension.TENANT).resolve(typed, Progress.NONE);
        TenantOutlook its = queue.linesAfter(period)
                .ofTenant(name)
                .orElseThrow(
                        () -> new UsageException(
                                "Weir cannot follow all of this table's waiting jobs by tenant. \"weir find\" lists a tenant's jobs."));
        String sentence = its.sentence(ZoneId.systemDefault());
        Double finishesIn = its.active() == null ? null : tenths(its.active().finishesIn());
        out().println(
                        json
                                ? Json.of(new TenantJson(
                                        name,
                                        its.waiting(),
                                        its.running(),
                                        its.stuck(),
                                        its.scheduled(),
                                        its.failed(),
                                        finishesIn,
                                        sentence))
                                : Format.printable(name) + ": " + sentence);
    }

    private static @Nullable Double tenths(@Nullable Double seconds) {
        return seconds == null ? null : Math.round(seconds * 10) / 10.0;
    }
}
