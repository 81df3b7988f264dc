package weir.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.capacity.CapacityReview;
import weir.capacity.ReviewReader;
import weir.db.saved.Profile;
import weir.history.History;
import weir.mapping.QueueConnection;
import weir.testing.Cli;
import weir.testing.Jobs;
import weir.testing.TestDatabase;

class ReportCommandTest {
    /** Three hours ago 1,800 jobs came in a minute. Three workers took them in turn, and each took half a second. */
    private static final String BURST = """
            WITH burst AS (
                SELECT n, gen_random_uuid() AS id, date_trunc('minute', now()) - interval '3 hours' AS began
                FROM generate_series(0, 1799) n
            ), filed AS (
                INSERT INTO documents (id, tenant_id, filename, object_key)
                SELECT id, CASE WHEN n % 4 = 0 THEN 'globex' ELSE 'R&D <east>' END, 'a.pdf', 'a' FROM burst
            )
            INSERT INTO parse_jobs (id, document_id, state, attempt, worker, enqueued_at, started_at, finished_at)
            SELECT id, id, 'done', 1, 'parser-' || n % 3, began + n * interval '1 s' / 30,
                   began + n * interval '1 s' / 6, began + (n + 3) * interval '1 s' / 6
            FROM burst""";

    @TempDir
    Path home;

    private static TestDatabase withBurst() {
        return TestDatabase.empty()
                .withPipeline()
                .execute("TRUNCATE documents CASCADE")
                .execute(BURST);
    }

    private Cli report(TestDatabase database, String file, String... options) {
        List<String> command = List.of(
                "report",
                TestDatabase.url(database.reader()),
                "--out",
                home.resolve(file).toString());
        return Cli.run(home, Stream.concat(command.stream(), Stream.of(options)).toArray(String[]::new));
    }

    @Test
    void reviewsAQueueOnTheFirstDay() throws IOException {
        try (TestDatabase database = withBurst()) {
            Cli run = report(database, "review.HTML", "--max-wait", "1m", "--since", "1d");

            assertThat(run.exitCode()).as(run.err()).isZero();
            assertThat(run.out())
                    .startsWith("1 of 1 burst broke the target of 1m.")
                    .contains("It takes 8 workers to keep every wait under 1m: 5 more than today.");
            assertThat(home.resolve("review.HTML")).content().contains("R&amp;D &lt;east&gt; 75%", "reconstructed");
            assertThat(report(
                                    database,
                                    "review.html",
                                    "--max-wait",
                                    "1m",
                                    "--workers",
                                    "1",
                                    "--growth",
                                    "100%",
                                    "--since",
                                    "1d")
                            .out())
                    .contains("It takes 15 workers")
                    .contains("14 more than today", "2.0/s, is that of the 3 whose names");

            assertThat(report(database, "series.csv", "--since", "1d").exitCode())
                    .isZero();
            assertThat(Files.readAllLines(home.resolve("series.csv")).stream()
                            .skip(1)
                            .mapToDouble(row -> Double.parseDouble(row.split(",", -1)[3]))
                            .sum())
                    .isEqualTo(1800);
        }
    }

    @Test
    void countsWorkersThatAreSeenOnlyOnFailedJobs() {
        try (TestDatabase database =
                withBurst().execute("UPDATE parse_jobs SET state = 'failed' WHERE worker = 'parser-1'")) {
            assertThat(report(database, "review.html", "--since", "1d").out()).contains("With today's 3,");
        }
    }

    @Test
    void answersForEachNamedQueueWhateverRowsAreLeftOver() {
        try (TestDatabase database =
                TestDatabase.empty().withTasks(0, 0, 0).execute(TestDatabase.fixture("task-bursts"))) {
            Cli run = report(database, "review.html", "--max-wait", "1m", "--since", "5h");

            assertThat(run.out())
                    .as(run.err())
                    .containsPattern("ocr: 1 of 1 burst.*It takes 8 workers.*5 more than today")
                    .containsPattern("mail: 1 of 1 burst.*It takes 15 workers.*9 more than today")
                    .contains("Only if all 2 named queues share");
            assertThat(home.resolve("review.html"))
                    .content()
                    .containsSubsequence("<bdi>ocr</bdi>", "leaves out up to 320 jobs", "All named queues together");
        }
    }

    @Test
    void theTitleNamesTheConnection() {
        try (TestDatabase database = withBurst();
                QueueConnection connection =
                        QueueConnection.open(Profile.of(database.reader()).named("Billing"));
                History history = History.inMemory()) {
            CapacityReview review = new ReviewReader(history)
                    .review(connection, Instant.EPOCH, Instant.now(), ZoneOffset.UTC, List.of());

            assertThat(review.queue())
                    .isEqualTo(
                            "Billing, public.parse_jobs in " + database.reader().database());
        }
    }

    @Test
    void countsTheWorkersOfABacklogThatCameBeforeThePeriod() {
        try (TestDatabase database = withBurst()) {
            Cli run = report(database, "review.html", "--since", "10730s");

            assertThat(run.out()).as(run.err()).contains("With today's 3,").doesNotContain("running at once");
        }
    }

    @Test
    void aWorkerThatLeftLateDoesNotMakeTheOthersSeemFaster() {
        String eightThenSeven = """
        UPDATE parse_jobs SET worker = 'parser-' || n % CASE WHEN n < 1440 THEN 8 ELSE 7 END,
            started_at = began + start * interval '1 s', finished_at = began + (start + 1) * interval '1 s'
        FROM (SELECT id AS job, row_number() OVER (ORDER BY enqueued_at) - 1 AS n,
                     min(enqueued_at) OVER () AS began FROM parse_jobs) numbered,
             LATERAL (SELECT CASE WHEN n < 1440 THEN n / 8.0 ELSE 180 + (n - 1440) / 7.0 END AS start) paced
        WHERE id = job""";
        try (TestDatabase database = withBurst().execute(eightThenSeven)) {
            Cli run = report(database, "review.html", "--since", "1d");

            assertThat(home.resolve("review.html"))
                    .as(run.err())
                    .content()
                    .contains("Each of the 8 workers", "finishes 1.0/s");
        }
    }

    @Test
    void aTableWithNoFinishTimeGivesBurstsButNoNumber() {
        try (TestDatabase database = TestDatabase.empty()
                .withParseJobs(0, 0, TestDatabase.Index.COMPOSITE)
                .execute(Jobs.insert(500, "done", 1, "now() - interval '2 hours'"))) {
            Cli run = report(database, "review.html", "--workers", "4");

            assertThat(run.out()).as(run.err()).contains("too little evidence", "keeps no finish times");
            assertThat(home.resolve("review.html")).content().contains("Bursts: 1 found", "500</td>");
        }
    }

    @Test
    void refusesWhatItCannotDo() {
        try (TestDatabase database = TestDatabase.empty().withPipeline()) {
            assertThat(report(database, "review.pdf").err()).contains("must end in .html");
            assertThat(report(database, "nowhere/review.html").err()).contains("does not exist");
            assertThat(report(database, "review.html", "--workers", "0").err()).contains("Today's workers");
            assertThat(report(database, "review.html", "--since", "2999-01-01").exitCode())
                    .isEqualTo(2);
            assertThat(home.resolve("review.html")).doesNotExist();
        }
    }
}
