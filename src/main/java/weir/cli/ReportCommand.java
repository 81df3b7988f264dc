package weir.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.browse.Jobs;
import weir.browse.TypedTime;
import weir.capacity.Numbers;
import weir.capacity.Question;
import weir.capacity.Review;
import weir.capacity.Reviewer;
import weir.connect.Home;
import weir.history.Fill;
import weir.history.History;
import weir.mapping.Attachment;
import weir.queue.UsageException;
import weir.report.Findings;
import weir.report.Output;
import weir.report.Page;
import weir.report.Tables;

@Command(name = "report", description = "Writes the capacity review as an HTML page, or its series as CSV.")
final class ReportCommand extends SourceCommand implements Runnable {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private long spoke = System.nanoTime();

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "Ends in .html or .csv.")
    private Path file = Path.of("");

    @Option(names = "--since", paramLabel = "TIME", description = "Such as 24h, monday or 2027-01-04. Default: 7d.")
    private String since = "7d";

    @Option(names = "--max-wait", paramLabel = "DURATION", description = "The wait to stay under. Default: 5m.")
    private Duration maxWait = Duration.ofSeconds((long) Question.USUAL.targetSeconds());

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

    ReportCommand(Home home) {
        super(home);
    }

    @Override
    public void run() {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!name.matches("(?s).*\\.(html?|csv)")) {
            throw new UsageException(
                    "--out must end in .html for the review or .csv for its series, unlike " + file + ".");
        }
        if (!Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
            throw new UsageException("The folder for " + file + " does not exist. Create it, or choose another.");
        }
        Question question = new Question(
                workers,
                maxWait.toMillis() / 1000.0,
                Numbers.parse("Growth", growth, "%"),
                fleet.limit(),
                fleet.polling(),
                consumers,
                routineReplay);
        Review review = review();
        Findings findings = Findings.of(review, question);
        Output output = name.endsWith(".csv") ? Tables.series(review) : new Page(findings);
        output.save(file);

        out().println(findings.answer().sentence());
        out().println(findings.answer().reason());
        findings.warnings().forEach(out()::println);
        review.notes().forEach(out()::println);
        out().println("Wrote " + file + ".");
    }

    /** Says nothing of a fill that is over in a moment. */
    private void showProgress(double done) {
        if (done < 1 && System.nanoTime() - spoke > PATIENCE.toNanos()) {
            spoke = System.nanoTime();
            err().println("Reconstructing the past from the table: " + Math.round(100 * done) + "%");
        }
    }

    private Review review() {
        ZoneId zone = ZoneId.systemDefault();
        try (Attachment attachment = attach();
                History history = History.of(home, attachment)) {
            Instant now = new Jobs(attachment).now();
            Instant from = TypedTime.parse(since, now, zone);
            if (!from.isBefore(now)) {
                throw new UsageException("--since " + since + " is not in the past. Give a time such as 7d or monday.");
            }
            warnOfUnseenQueue(attachment);
            List<String> notes = new Fill(history, attachment).now(from, this::showProgress);
            return new Reviewer(history).review(attachment, from, now, zone, notes);
        }
    }
}
