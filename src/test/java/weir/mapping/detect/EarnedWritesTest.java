package weir.mapping.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.action.Operator;
import weir.action.TrustedMappings;
import weir.mapping.spec.MappingFiles;
import weir.testing.Cli;
import weir.testing.TestDatabase;

/** Which tables the command line writes to, and what it says of the others. */
class EarnedWritesTest {
    private static final String RETRY = "retry --state failed --reason test --yes";
    private static final String CANCEL = "cancel --state queued --reason test --yes";
    private static final String DELIVERY_QUESTION = "Do workers look in this table";

    private final TestDatabase database = TestDatabase.empty().execute(TestDatabase.fixture("misread"));

    @TempDir
    Path home;

    @AfterEach
    void drop() {
        database.close();
    }

    @Test
    void aTableThatNothingPollsIsNotWritten() {
        assertRefused("broker_log", RETRY + " --table broker_log.jobs", DELIVERY_QUESTION, "--delivery poll");
        assertRefused("broker_log", CANCEL + " --table broker_log.jobs", DELIVERY_QUESTION);
        assertRefused("broker_log", RETRY + " --table broker_log.jobs --delivery broker", "cannot send to one");
        assertRefused("broker_log", RETRY + " --table broker_log.jobs --delivery outbox", "outbox");
        assertRefused("broker_log", RETRY + " --table broker_log.jobs --delivery pol", "poll, outbox or broker");
        assertThat(weir("status --json --table broker_log.jobs")
                        .json()
                        .get("backlog")
                        .asInt())
                .isEqualTo(6);
    }

    @Test
    void theIndexThatTheDoctorAdvisesIsNoEvidence() {
        database.execute("CREATE INDEX ON broker_log.jobs (status, created_at)");

        assertRefused("broker_log", RETRY + " --table broker_log.jobs", DELIVERY_QUESTION);
    }

    @Test
    void aSavedConnectionKeepsItsAnswerForItsOwnTableOnly() throws IOException {
        Path passwords = Files.writeString(
                Files.createTempFile(home, "pgpass", ""),
                "*:*:*:*:" + database.owner().password());
        String url = database.owner().with("passfile", passwords.toString()).toString();
        Cli.run(
                home,
                "connections",
                "add",
                "log",
                url,
                "--table",
                "broker_log.jobs",
                "--delivery",
                "POLL",
                "--actions");

        assertThat(Cli.run(home, "retry", "log", "--state", "failed", "--reason", "test", "--yes")
                        .exitCode())
                .isZero();
        assertThat(database.count("SELECT count(*) FROM broker_log.jobs WHERE status = 'pending'"))
                .isEqualTo(10);

        Cli.run(home, "connections", "edit", "log", "--table", "unknown_delay.jobs", "--actions");
        assertThat(Cli.run(home, "cancel", "log", "--state", "queued", "--reason", "test", "--yes")
                        .err())
                .contains(DELIVERY_QUESTION);
    }

    @Test
    void noAnswerAboutDeliveryAllowsAWriteToACopyOfTheState() {
        assertRefused(
                "mirrored",
                RETRY + " --table mirrored.jobs --delivery poll",
                "the column serialised holds a copy",
                "the column version");
        assertRefused("mirrored", RETRY + detected("mirrored", "--delivery poll"), "serialised");
    }

    @Test
    void aCancelAsksWhichFailureIsFinalAndWritesThatOne() {
        assertRefused(
                "two_failures",
                CANCEL + " --table two_failures.jobs --delivery poll",
                "Which of \"errored\" and \"failed\" is final?");

        Cli cancel = weir(CANCEL + detected("two_failures", "--delivery poll --state errored=queued"));

        assertThat(cancel.exitCode()).as(cancel.err()).isZero();
        assertThat(Operator.text(database, "SELECT state || count(*) FROM two_failures.jobs GROUP BY state ORDER BY 1"))
                .isEqualTo("completed10, failed16, processing2");
    }

    @Test
    void aWaitingWordOnRunningJobsIsNotCancelled() {
        assertRefused(
                "false_friend",
                CANCEL + detected("false_friend", "--delivery poll --retry-to ENQUEUED"),
                "Is a \"PENDING\" job waiting or running?");
    }

    @Test
    void aFileThatDoesNotStateItsDeliveryIsHeldToTheSameEvidence() throws IOException {
        String log = earlierFile("broker_log", "status", "\"queued\": \"pending\", \"failed\": \"failed\"");
        String mirrored = earlierFile("mirrored", "state", "\"queued\": \"QUEUED\", \"failed\": \"FAILED\"");
        String failures =
                earlierFile("two_failures", "state", "\"queued\": \"queued\", \"failed\": [\"errored\", \"failed\"]");
        String twins = earlierFile("twins", "state", "\"queued\": \"queued\", \"failed\": \"failed\"");

        assertRefused("broker_log", RETRY + log, DELIVERY_QUESTION, "\"delivery\": \"poll\"");
        assertRefused("mirrored", RETRY + mirrored + " --delivery poll", "serialised");
        assertRefused("two_failures", CANCEL + failures + " --delivery poll", "is final?");
        assertThat(weir(CANCEL + twins).exitCode()).isZero();
        assertThat(weir(RETRY + log + " --delivery poll").exitCode()).isZero();
    }

    @Test
    void detectingAgainDoesNotTurnAFilesGuessesIntoAnswers() throws IOException {
        earlierFile("two_failures", "state", "\"queued\": \"queued\", \"failed\": [\"errored\", \"failed\"]");

        assertThat(weir("detect --table two_failures.jobs --mapping " + home.resolve("two_failures.json"))
                        .out())
                .contains(DELIVERY_QUESTION, "is final?");
    }

    @Test
    void aFileSavedWithOnlyItsDeliveryOpenTakesTheAnswerLater() {
        String file = detected("broker_log", "");

        assertRefused("broker_log", RETRY + file, DELIVERY_QUESTION);
        assertThat(weir(RETRY + file + " --delivery poll").exitCode()).isZero();
    }

    @Test
    void aTableThatOnlyHasThePresetsColumnsIsCheckedToo() {
        database.withParseJobs(200, 0, TestDatabase.Index.NONE)
                .execute(
                        "CREATE SCHEMA alike; ALTER TABLE parse_jobs SET SCHEMA alike; ALTER TABLE alike.parse_jobs RENAME TO jobs");
        assertThat(weir("retry --state failed --reason test --table alike.jobs").exitCode())
                .isZero();

        database.execute("ALTER TABLE alike.jobs ADD lock_version int");

        assertRefused("alike", RETRY + " --table alike.jobs", "lock_version");
    }

    @Test
    void aFileThatLeavesAColumnOrAValueOutIsCheckedAgainstTheWholeTable() throws IOException {
        String file = earlierFile("two_failures", "state", "\"queued\": \"queued\", \"failed\": \"errored\"");
        database.execute("CREATE INDEX ON two_failures.jobs (id) WHERE state = 'queued' AND worker IS NULL");

        assertRefused("two_failures", CANCEL + file, "is final?", "index tests worker");
        assertThat(weir("detect --table two_failures.jobs --mapping " + home.resolve("two_failures.json"))
                        .out())
                .contains("index tests worker");
    }

    @ParameterizedTest
    @CsvSource({
        "retry --state failed, cancel --state queued, no value for a failed",
        "'cancel --state queued,scheduled', retry --state failed, No new job is waiting",
        "cancel --job 5, cancel --job 4, a time ahead in run_at"
    })
    void anActionThatRaisesADoubtAboutAnotherCanStillBeUndone(String action, String other, String doubt) {
        database.execute("""
                CREATE TABLE jobs (id int PRIMARY KEY, status text, attempts int, locked_until timestamptz, run_at timestamptz);
                INSERT INTO jobs VALUES (1, 'failed', 1, NULL, now()), (2, 'failed', 1, NULL, now()), (3, 'done', 1, NULL, now()),
                                        (4, 'queued', 0, NULL, now()), (5, 'queued', %d, NULL, now() + '1 day')""".formatted(action.endsWith("5") ? 1 : 0));
        String options = " --reason test --yes --table public.jobs";
        String id = weir(action + options + " --json").json().get("action_id").asString();
        assertRefused("public", other + options, doubt);

        Cli undo = weir("undo " + id + options);

        assertThat(undo.exitCode()).as(undo.err()).isZero();
        assertThat(Operator.text(database, "SELECT status FROM public.jobs ORDER BY id"))
                .isEqualTo("failed, failed, done, queued, queued");
    }

    @Test
    void theTasksTableActsWithNoQuestion() {
        database.withTasks(1000, 30, 30);

        assertThat(weir(RETRY + " --table tasks --json").json().get("changed").asInt())
                .isEqualTo(5);
    }

    private void assertRefused(String schema, String command, String... said) {
        String rows = "SELECT xmin::text || j::text FROM " + schema + ".jobs j ORDER BY id";
        String before = Operator.text(database, rows);

        Cli refused = weir(command);

        assertThat(refused.exitCode()).as(refused.out()).isEqualTo(2);
        assertThat(refused.err()).contains(said);
        assertThat(Operator.text(database, rows)).isEqualTo(before);
    }

    /** The options that use and trust what detection saves with those answers. */
    private String detected(String schema, String answers) {
        Path file = home.resolve(schema + ".json");
        Cli detect = weir("detect --table " + schema + ".jobs --out " + file + " " + answers);
        assertThat(detect.exitCode()).as(detect.err()).isZero();
        return trusted(file);
    }

    private String earlierFile(String schema, String stateColumn, String states) throws IOException {
        return trusted(Files.writeString(home.resolve(schema + ".json"), """
                {"version": 1, "name": "jobs", "jobs": {"table": "%s.jobs",
                 "columns": {"key": "id", "state": "%s"}, "states": {%s}}}""".formatted(schema, stateColumn, states)));
    }

    private static String trusted(Path file) {
        return " --mapping " + file + " --trust-mapping "
                + TrustedMappings.fingerprint(MappingFiles.named(file.toString()));
    }

    private Cli weir(String command) {
        String[] words = command.strip().split(" ");
        return Cli.run(
                home,
                Stream.concat(
                                Stream.of(words[0], TestDatabase.url(database.owner())),
                                Stream.of(words).skip(1))
                        .toArray(String[]::new));
    }
}
