package weir.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.capacity.CapacityReview;
import weir.capacity.NumberParser;
import weir.capacity.ReviewQuestion;
import weir.jobs.TimeParser;
import weir.model.UsageException;
import weir.report.AnsweredReview;
import weir.report.HtmlReport;
import weir.report.ReviewCsv;
import weir.report.ReviewSummary;
import weir.service.QueueService;
import weir.store.AtomicFile;

@Command(name = "report", description = "Writes the capacity review as an HTML page, or its series as CSV.")
final class ReportCommand extends SourceCommand implements Runnable {
    private static final Duration BETWEEN_PROGRESS = Duration.ofSeconds(5);

    private long lastProgress = System.nanoTime();

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "Ends in .html or .csv.")
    private Path file = Path.of("");

    @Option(names = "--since", paramLabel = "TIME", description = "Such as 24h, monday or 2027-01-04. Default: 7d.")
    private String since = "7d";

    @Option(names = "--max-wait", paramLabel = "DURATION", description = "The wait to stay under. Default: 5m.")
    private Duration maxWait = Duration.ofSeconds((long) ReviewQuestion.USUAL.targetSeconds());

    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "Workers today or, if jobs carry no worker names, in the latest backlog.")
    private @Nullable Integer workers;

    @Option(names = "--growth", paramLabel = "PERCENT", description = "Plan for that many more jobs, such as 50%%.")
    private String growth = "0";

    @Mixin
    private final FleetOptions fleet = new FleetOptions();

    @Option(names = "--consumers", paramLabel = "N", description = "Services that must each get every job. Default: 1.")
    private int consumers = 1;

    @Option(names = "--routine-replay", description = "Finished work is replayed as a matter of course.")
    private boolean routineReplay;

    @Override
    public void run() {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!name.matches("(?s).*\\.(html?|csv)")) {
            throw new UsageException(
                    "--out must end in .html for the review or .csv for its series, unlike " + file + ".");
        }
        requireFolderOf(file);
        ReviewQuestion question = new ReviewQuestion(
                workers,
                maxWait.toMillis() / 1000.0,
                NumberParser.parse("Growth", growth, "%"),
                fleet.limit(),
                fleet.polling(),
                consumers,
                routineReplay);
        AnsweredReview answered = answer(question, !name.endsWith(".csv"));
        CapacityReview review = answered.review();
        AtomicFile.Content output = name.endsWith(".csv") ? ReviewCsv.series(review) : new HtmlReport(answered);
        AtomicFile.export(file, output);

        ReviewSummary summary = answered.summary();
        Stream.of(summary.sentence(), summary.worst())
                .filter(line -> !line.isEmpty())
                .forEach(out()::println);
        answered.queues().forEach(queue -> out().println(queue.line()));
        out().println(answered.answer().sentence());
        out().println((answered.answer().reason() + " " + summary.outlook()).strip());
        answered.warnings().forEach(out()::println);
        review.notes().forEach(out()::println);
        out().println("Wrote " + file + ".");
    }

    /** Prints nothing if the backfill is over in a few seconds. */
    private void showProgress(double done) {
        if (done < 1 && System.nanoTime() - lastProgress > BETWEEN_PROGRESS.toNanos()) {
            lastProgress = System.nanoTime();
            err().println("Reconstructing the past from the table: " + Math.round(100 * done) + "%");
        }
    }

    private AnsweredReview answer(ReviewQuestion question, boolean forEachQueue) {
        ZoneId zone = ZoneId.systemDefault();
        try (QueueService queue = openQueue()) {
            Instant now = queue.jobs().now();
            Instant from = TimeParser.parse(since, now, zone);
            if (!from.isBefore(now)) {
                throw new UsageException("--since " + since + " is not in the past. Give a time such as 7d or monday.");
            }
            warnOfUnseenQueue(queue);
            queue.team().absence().ifPresent(err()::println);
            CapacityReview whole = queue.backfillAndReview(from, now, zone, this::showProgress);
            return AnsweredReview.of(
                    whole, forEachQueue ? queue.reviewEachQueue(whole, true, this::showProgress) : Map.of(), question);
        }
    }
}
