package weir.mapping.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.model.Answers;
import weir.model.Doubt;
import weir.model.Field;
import weir.model.JobState;
import weir.testing.Cli;
import weir.testing.TestDatabase;

/** A table's counts are right, or name their doubt, whose first choice then makes them right. */
class RowEvidenceTest {
    private static final TestDatabase DATABASE = TestDatabase.empty().execute(TestDatabase.fixture("misread"));

    @TempDir
    Path home;

    @AfterAll
    static void drop() {
        DATABASE.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            broker_log    |         | 6 queued, 2 running, 10 done, 4 failed
            mirrored      |         | 6 queued, 2 running, 10 done, 4 failed
            two_failures  | errored | 12 queued, 2 running, 10 done, 4 failed
            sentinel      |         | 3 scheduled, 6 queued, 2 running, 10 done, 4 failed
            unknown_delay | eta     | 3 scheduled, 6 queued, 2 running, 10 done, 4 failed
            outcome_flag  |         | 6 queued, 2 running, 10 done, 4 failed
            false_friend  |         | 6 queued, 2 running, 10 done, 4 failed
            unknown_word  | parked  | 6 queued, 2 running, 10 done, 4 failed
            side_tables   |         | 6 queued, 2 running, 10 done, 4 failed
            orm           |         | 6 queued, 2 running, 10 done, 4 failed
            twins         |         | 30 queued, 34 failed
            """)
    void readsEachMisreadTable(String schema, String doubted, String counts) {
        check(profile(schema + ".jobs"), doubted, counts);
    }

    /** Each case changes a table of 4 pending, 4 running, 4 done and 4 failed jobs. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ADD zz timestamptz; UPDATE jobs SET zz = CASE WHEN id = 1 THEN now() + '1 h' ELSE created_at END        |    | 1 scheduled, 3 queued, 4 running, 4 done, 4 failed
            ADD zz bigint; UPDATE jobs SET zz = 1000 * extract(epoch FROM now() + '1 h') WHERE id = 1              | zz | 1 scheduled, 3 queued, 4 running, 4 done, 4 failed
            ADD zz timestamptz DEFAULT now() + '1 h'                                                               |    | 4 queued, 4 running, 4 done, 4 failed
            ADD run_at timestamptz; UPDATE jobs SET run_at = '9999-01-01' WHERE id = 1                             |    | 1 scheduled, 3 queued, 4 running, 4 done, 4 failed
            ADD paused boolean; UPDATE jobs SET paused = id = 1                                                    |    | 1 scheduled, 3 queued, 4 running, 4 done, 4 failed
            ADD zz boolean NOT NULL DEFAULT true; UPDATE jobs SET zz = id > 2                                      | zz | 2 scheduled, 2 queued, 4 running, 4 done, 4 failed
            ADD zz boolean; UPDATE jobs SET zz = id % 2 = 0                                                        |    | 4 queued, 4 running, 4 done, 4 failed
            ADD zz boolean; UPDATE jobs SET status = 'done', zz = id < 14 WHERE id > 8                             | zz | 4 queued, 4 running, 5 done, 3 failed
            ADD zz text; UPDATE jobs SET zz = CASE WHEN id > 12 THEN 'failure' ELSE 'success' END, status = 'done' WHERE id > 8 | | 4 queued, 4 running, 4 done, 4 failed
            ADD error text; UPDATE jobs SET status = 'done', error = 'No' WHERE id > 12                            | error | 4 queued, 4 running, 4 done, 4 failed
            ADD locked_at timestamptz; UPDATE jobs SET status = 'pending', locked_at = now() WHERE status = 'running' | locked_at | 4 queued, 4 running, 4 done, 4 failed
            ADD zz int; UPDATE jobs SET status = 'embedding' WHERE id = 5                                          |    | 4 queued, 4 running, 4 done, 4 failed
            ADD zz int; UPDATE jobs SET status = 'skipped' WHERE id = 1                                            |    | 3 queued, 4 running, 4 done, 4 failed, 1 other
            ADD zz int; CREATE TABLE held_jobs (job_id int PRIMARY KEY REFERENCES jobs); INSERT INTO held_jobs VALUES (1) | held_jobs | 1 scheduled, 3 queued, 4 running, 4 done, 4 failed
            ADD attempts int, ADD max_attempts int DEFAULT 3; UPDATE jobs SET attempts = least(id - 12, 3) WHERE id > 12 | attempts | 6 queued, 4 running, 4 done, 2 failed
            ADD error text, ADD retry_at timestamptz; UPDATE jobs SET error = 'No', retry_at = CASE id WHEN 13 THEN now() + '1 h' END WHERE id > 12 | retry_at | 1 scheduled, 4 queued, 4 running, 4 done, 3 failed
            DROP status, DROP started_at, DROP finished_at, ADD args json, ADD retries int                         |    | 16 queued
            DROP status, DROP started_at, ADD zz boolean; UPDATE jobs SET zz = id = 1                              | zz | 8 queued, 8 done
            ADD zz date; UPDATE jobs SET zz = current_date + 2 WHERE id = 1                                       | zz | 1 scheduled, 3 queued, 4 running, 4 done, 4 failed
            DROP status, DROP started_at, ADD locked_until timestamptz NOT NULL DEFAULT now(); UPDATE jobs SET locked_until = now() + '1 h' WHERE id = 1 | | 7 queued, 1 running, 8 done
            ADD run_at timestamp; UPDATE jobs SET run_at = timezone('UTC', now() + '1 h') WHERE id = 1             | run_at | 1 scheduled, 3 queued, 4 running, 4 done, 4 failed
            """)
    void goesByKindAndNotByName(String change, String doubted, String counts) {
        plainTable("ALTER TABLE jobs " + change);
        check(profile("public.jobs"), doubted, counts);
    }

    @Test
    void countsDoNotWaitForAZoneAndAgesDo() {
        plainTable("ALTER TABLE jobs ALTER created_at TYPE timestamp");
        try (QueueConnection unaided = QueueConnection.open(profile("public.jobs"))) {
            assertThat(unaided.queue().doubts()).isEmpty();
            assertThat(unaided.queue().jobs().has(Field.ENQUEUED_AT)).isFalse();
            assertThat(unaided.queue().notes()).anyMatch(note -> note.contains("--zone"));
            assertThat(unaided.queue().readOnly()).contains("no zone");
        }
        assertThat(weir("status", "--table", "public.jobs", "--zone", "UTC", "--json")
                        .json()
                        .get("oldest_wait_s")
                        .asDouble())
                .isPositive();
        assertThat(weir("status", "--table", "orm.jobs", "--json")
                        .json()
                        .get("oldest_wait_s")
                        .asDouble())
                .isBetween(700.0, 1500.0);
    }

    @Test
    void anyCommandTakesAnAnswer() {
        assertThat(weir("status", "--table", "unknown_word.jobs", "--state", "parked=queued", "--json")
                        .json()
                        .get("backlog")
                        .asInt())
                .isEqualTo(6);
        assertThat(weir(
                                "cancel",
                                "--table",
                                "unknown_word.jobs",
                                "--state",
                                "parked=queued",
                                "--state",
                                "queued",
                                "--delivery",
                                "poll",
                                "--reason",
                                "test")
                        .out())
                .contains("6");
        assertThat(weir("status", "--table", "unknown_word.jobs", "--state", "parked")
                        .err())
                .contains("VALUE=STATE");
        assertThat(weir("find", "--table", "mirrored.jobs", "scan-20.pdf").out())
                .contains("20");
    }

    @Test
    void aPayloadInBytesIsSearched() {
        plainTable(
                "ALTER TABLE jobs ADD blob bytea; UPDATE jobs SET blob = convert_to('{\"file\": \"scan-' || id || '.pdf\"}', 'UTF8')");
        assertThat(weir("find", "--table", "public.jobs", "scan-13.pdf").out()).contains("13", "Failed");
        DATABASE.execute("ALTER TABLE jobs ADD extra jsonb");
        assertThat(weir("find", "--table", "public.jobs", "nothing.pdf").err()).contains("Not searched", "extra");
    }

    @Test
    void aSavedFileKeepsAnAnswerAndAnOpenDoubt() {
        Path open = home.resolve("open.json");
        Path answered = home.resolve("answered.json");
        weir("detect", "--table", "unknown_delay.jobs", "--out", open.toString());
        weir("detect", "--table", "unknown_delay.jobs", "--state", "queued+eta=queued", "--out", answered.toString());

        check(
                profile("unknown_delay.jobs").withQueue(null, open.toString()),
                "eta",
                "3 scheduled, 6 queued, 2 running, 10 done, 4 failed");
        check(
                profile("unknown_delay.jobs").withQueue(null, answered.toString()),
                null,
                "9 queued, 2 running, 10 done, 4 failed");
    }

    @Test
    void aWrittenMappingIsDoubtedWhileFinishedJobsKeepComingBack() throws IOException {
        plainTable("");
        Path file = Files.writeString(home.resolve("jobs.json"), """
                {"version": 1, "name": "jobs", "jobs": {"table": "public.jobs", "columns": {"key": "id", "state": "status"},
                 "states": {"queued": "pending", "running": "running", "done": "done", "failed": "failed"}}}""");
        try (QueueConnection connection =
                QueueConnection.open(profile("public.jobs").withQueue(null, file.toString()))) {
            DATABASE.execute("UPDATE jobs SET status = 'running' WHERE id = 13");
            connection.checkRows();
            assertThat(connection.queue().doubts())
                    .as("one retry may be a person's")
                    .isEmpty();

            DATABASE.execute("UPDATE jobs SET status = 'done' WHERE id = 14");
            connection.checkRows();
            assertThat(connection.queue().doubts()).extracting(Doubt::value).containsExactly("failed");

            connection.checkRows();
            connection.checkRows();
            assertThat(connection.queue().doubts()).isEmpty();
        }
    }

    @Test
    void aWordThatTurnsUpDuringAWatchIsCountedOrDoubted() {
        plainTable("");
        try (QueueConnection connection = QueueConnection.open(profile("public.jobs"))) {
            DATABASE.execute("UPDATE jobs SET status = CASE id WHEN 1 THEN 'cancelled' ELSE 'limbo' END WHERE id < 3");
            connection.checkRows();

            assertThat(counts(connection.queue()))
                    .isEqualTo("2 queued, 4 running, 4 done, 4 failed, 1 cancelled, 1 other");
            assertThat(connection.queue().doubts()).extracting(Doubt::value).containsExactly("limbo");
        }
    }

    @Test
    void aSideTableThatIsEmptyNowStillCounts() {
        plainTable(
                "ALTER TABLE jobs DROP status, DROP started_at; CREATE TABLE claims (job_id int PRIMARY KEY REFERENCES jobs)");
        try (QueueConnection connection = QueueConnection.open(profile("public.jobs"))) {
            DATABASE.execute("INSERT INTO claims VALUES (1)");

            assertThat(counts(connection.queue())).isEqualTo("7 queued, 1 running, 8 done");
        }
    }

    @Test
    void aPresetTakesNoAnswerAboutItsStates() {
        DATABASE.withParseJobs(10, 0, TestDatabase.Index.NONE);
        assertThatThrownBy(() -> QueueConnection.open(
                        profile("parse_jobs").withAnswers(Answers.NONE.with("done", JobState.QUEUED))))
                .hasMessageContaining("knows its states");
    }

    private static void plainTable(String change) {
        DATABASE.execute("""
                SET TimeZone = 'UTC'; DROP SCHEMA public CASCADE; CREATE SCHEMA public;
                CREATE TABLE jobs (id int PRIMARY KEY, status text, created_at timestamptz, started_at timestamptz, finished_at timestamptz);
                INSERT INTO jobs SELECT n, ('{pending,running,done,failed}'::text[])[(n + 3) / 4], now() - interval '67 min',
                    CASE WHEN n > 4 THEN now() - interval '9 min' END, CASE WHEN n > 8 THEN now() - interval '8 min' END
                FROM generate_series(1, 16) n;
                """ + change);
    }

    private static void check(Profile profile, String doubted, String counts) {
        Profile answered = profile;
        if (doubted != null) {
            try (QueueConnection unaided = QueueConnection.open(profile)) {
                List<Doubt> doubts = unaided.queue().doubts();
                assertThat(doubts)
                        .extracting(doubt -> Objects.requireNonNullElse(doubt.value(), doubt.column()))
                        .containsExactly(doubted);
                assertThat(doubts.getFirst().touches()).isNotEmpty();
                answered = profile.withAnswers(
                        doubts.getFirst().choices().values().iterator().next());
            }
        }
        try (QueueConnection connection = QueueConnection.open(answered)) {
            connection.checkRows();
            assertThat(connection.queue().doubts()).isEmpty();
            assertThat(counts(connection.queue())).isEqualTo(counts);
        }
    }

    private static String counts(MappedQueue queue) {
        String each = Stream.of(JobState.values())
                .map(state ->
                        "nullif(count(*) FILTER (WHERE " + queue.inState(state) + "), 0) || ' " + state.word() + "'")
                .collect(Collectors.joining(", "));
        try (Handle handle = DATABASE.open()) {
            handle.execute("SET TimeZone = 'UTC'");
            return handle.select("SELECT concat_ws(', ', " + each + ") FROM "
                            + queue.jobs().from())
                    .mapTo(String.class)
                    .one();
        }
    }

    private static Profile profile(String table) {
        return Profile.of(DATABASE.owner()).withQueue(table, null);
    }

    private Cli weir(String command, String... options) {
        return Cli.run(
                home,
                Stream.concat(Stream.of(command, TestDatabase.url(DATABASE.owner())), Stream.of(options))
                        .toArray(String[]::new));
    }
}
