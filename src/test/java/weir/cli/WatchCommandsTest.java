package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.testing.Cli;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.Traffic;

class WatchCommandsTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @TempDir
    private Path home;

    private String url() {
        return TestDatabase.url(database.reader());
    }

    @Test
    void statusIsCompleteAndKeepsTheNamesThatScriptsRelyOn() {
        database.withParseJobs(50_000, 80, Index.COMPOSITE);

        Cli run = Cli.run(home, "status", url(), "--json");

        assertThat(run.exitCode()).isZero();
        JsonNode json = run.json();
        assertThat(json.propertyNames())
                .contains(
                        "at",
                        "stale",
                        "verdict",
                        "states",
                        "backlog",
                        "expired_leases",
                        "oldest_wait_s",
                        "handoff_age_s",
                        "attempts",
                        "arrivals_per_s",
                        "completions_per_s",
                        "arrived",
                        "completed",
                        "drain_s");
        assertThat(json.get("states").propertyNames())
                .containsExactly("queued", "running", "partial", "done", "failed");
        assertThat(json.at("/states/done/count").asLong()).isEqualTo(49_750);
        assertThat(json.at("/states/done/exact").asBoolean()).isTrue();
        assertThat(json.get("backlog").asLong()).isEqualTo(85);
        assertThat(json.at("/attempts/0").asLong()).isEqualTo(80);
        assertThat(json.get("handoff_age_s")).isEqualTo(json.get("oldest_wait_s"));
        assertThat(json.get("drain_s").isNull()).isTrue();
    }

    @Test
    void statusReadsWellAtATerminal() {
        database.withPipeline();

        assertThat(Cli.run(home, "status", url()).out())
                .containsPattern("HANDOFF STUCK +1 outbox row unpublished")
                .containsPattern("Running +2 +1 lease expired")
                .containsPattern("Tenants +tenant-0 2");
    }

    @Test
    void statusSaysWhyItHasNoVerdictAndHowToGetOne() {
        database.withParseJobs(100, 80, Index.COMPOSITE);

        assertThat(Cli.run(home, "status", url()).out()).containsPattern("NO VERDICT +85 waiting.*add --for 20s");
        assertThat(Cli.run(home, "status", url(), "--json")
                        .json()
                        .get("sentence")
                        .asString())
                .contains("add --for 20s");
    }

    @Test
    void watchTellsOfALockThatKeepsItFromConnecting() {
        database.withPipeline();
        try (Handle migration = database.open()) {
            String url = url();
            migration.begin().execute("LOCK parse_jobs");

            Cli run = Cli.run(home, "watch", url, "--json", "--for", "2s");

            assertThat(run.jsonLines())
                    .isNotEmpty()
                    .allMatch(line -> line.get("problem").asString().contains("holds a lock"));
            assertThat(run.exitCode()).isEqualTo(1);
            migration.rollback();
        }
    }

    @Test
    void watchPrintsALineASecondWithRunningTotals() {
        database.withParseJobs(100, 0, Index.COMPOSITE);
        try (Traffic _ = Traffic.paced(database.owner(), 20, 20)) {
            List<JsonNode> lines =
                    Cli.run(home, "watch", url(), "--json", "--for", "5 S").jsonLines();

            assertThat(lines).hasSizeBetween(4, 7);
            assertThat(lines.getLast().get("arrived").asLong()).isBetween(20L, 200L);
            assertThat(lines.getLast().get("completions_per_s").asDouble()).isBetween(10.0, 30.0);
        }
    }

    @Test
    void anotherSchemaNeedsOnlyAMappingFile() throws IOException {
        database.execute("""
                CREATE TABLE "Mail: out?" (no bigserial PRIMARY KEY, "Status" int NOT NULL, made timestamptz NOT NULL DEFAULT now());
                CREATE INDEX ON "Mail: out?" ("Status", made);
                INSERT INTO "Mail: out?" ("Status") VALUES (0), (0), (5), (1), (2), (2), (2), (9)""");
        Path mapping = Files.writeString(home.resolve("mail.json"), """
                {"version": 1, "name": "mail", "jobs": {
                  "table": "\\"Mail: out?\\"", "columns": {"key": "no", "state": "Status", "enqueued_at": "made"},
                  "states": {"queued": ["0", "5"], "running": "1", "done": "2"}}}""");

        JsonNode json = Cli.run(home, "status", url(), "--mapping", mapping.toString(), "--json")
                .json();

        assertThat(json.get("states").findValues("count"))
                .extracting(JsonNode::asInt)
                .containsExactly(3, 1, 3, 1);
        assertThat(json.at("/other_values/9").asInt()).isEqualTo(1);
        assertThat(json.get("attempts").isNull()).isTrue();
    }

    @Test
    void aMappingThatMisspellsAStateIsRefusedBeforeItCanWriteIt() throws IOException {
        database.execute("CREATE TABLE mail (id int PRIMARY KEY, status text); INSERT INTO mail VALUES (1, 'pending')");
        String text = """
                {"version": 1, "name": "mail", "jobs": {
                  "table": "mail", "columns": {"key": "id", "state": "status"}, "states": {"queued": "Pending"}}""";
        Path unclosed = Files.writeString(home.resolve("unclosed.json"), text);
        Path misspelt = Files.writeString(home.resolve("misspelt.json"), text + "}");

        assertThat(Cli.run(home, "status", url(), "--mapping", misspelt.toString())
                        .err())
                .contains("spells it \"pending\"");
        assertThat(Cli.run(home, "status", url(), "--mapping", unclosed.toString())
                        .err())
                .contains("line 2")
                .doesNotContain("REDACTED");
    }

    @Test
    void failuresHaveAnExitCodeAndASentenceWithNoPassword() {
        String url = TestDatabase.url(database.withPipeline().reader().with("password", "hunter2"));

        List<Cli> runs = List.of(
                Cli.run(home, "status", url),
                Cli.run(home, "status", url(), "--table", "nothing"),
                Cli.run(home, "watch", url, "--for", "soon"),
                Cli.run(home, "stats", url),
                Cli.run(home, "status", "host=localhost", "password=hunter2"));

        assertThat(runs).extracting(Cli::exitCode).containsExactly(1, 2, 2, 2, 2);
        assertThat(runs).allSatisfy(run -> {
            assertThat(run.out()).isEmpty();
            assertThat(run.err()).isNotBlank().doesNotContain("hunter2", "\tat ", "Exception");
        });
    }

    @Test
    void aWaitOverTheTargetIsAFindingWithItsPlace() {
        try (TestDatabase tasks = TestDatabase.empty().withTasks(0, 1, 0).execute("""
                UPDATE tasks SET created_at = now() - interval '3 minutes', run_at = now() - interval '3 minutes';
                INSERT INTO tasks (queue, kind, tenant, status, attempts, started_at, locked_until)
                VALUES ('extract', 'a', 'b', 'running', 1, now(), now() + interval '1 hour')""")) {
            String url = TestDatabase.url(tasks.reader());
            assertThat(Cli.run(home, "status", url, "--json").json().get("findings"))
                    .isEmpty();
            JsonNode late =
                    Cli.run(home, "status", url, "--json", "--target", "2m").json();
            assertThat(late.get("verdict").asString()).isEqualTo("late");
            assertThat(late.get("severity").asString()).isEqualTo("warning");
            assertThat(late.get("sentence").asString()).startsWith("Queue extract: 1 waiting");
            assertThat(late.at("/findings/0").propertyNames())
                    .containsExactly(
                            "what", "severity", "queue", "kind", "tenant", "worker", "since", "sentence", "advice");
            assertThat(late.at("/findings/0/queue").asString()).isEqualTo("extract");
            assertThat(late.propertyNames())
                    .contains(
                            "backing_off",
                            "failed_attempts_per_s",
                            "returned_per_s",
                            "removed_per_s",
                            "run_p50_s",
                            "run_p95_s");
            assertThat(Cli.run(home, "status", url, "--target", "2m").out())
                    .contains("LATE  Queue extract", "  Add workers");
        }
    }
}
