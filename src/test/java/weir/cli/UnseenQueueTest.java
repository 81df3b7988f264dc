package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.testing.Cli;
import weir.testing.TestDatabase;

/** A mistyped {@code --queue} does not pass for a queue in which nothing matches. */
class UnseenQueueTest {
    private static final String HINT = "no job of a queue named";

    @TempDir
    Path home;

    private TestDatabase database;

    @BeforeEach
    void create() throws IOException {
        database = TestDatabase.empty().execute("""
                CREATE TABLE tasks (id int PRIMARY KEY, queue text, state text, created timestamptz DEFAULT now(), body text);
                INSERT INTO tasks VALUES (1, 'emails', 'failed')""");
        Files.writeString(home.resolve("tasks.json"), """
                {"version": 1, "name": "tasks", "delivery": "poll", "jobs": {"table": "tasks",
                 "columns": {"key": "id", "queue": "queue", "state": "state", "enqueued_at": "created"},
                 "states": {"queued": "queued", "done": "done", "failed": "failed"}}}""");
    }

    @AfterEach
    void drop() {
        database.close();
    }

    @Test
    void findReportAndTheActionsNameTheQueuesThatHaveJobs() {
        for (List<String> command : List.of(
                List.of("find", "7"),
                List.of("find", "7", "--json"),
                List.of("report", "--out", home.resolve("review.csv").toString()),
                List.of("retry", "--job", "1", "--reason", "x"),
                List.of("requeue", "--state", "done", "--reason", "x", "--json"),
                List.of("cancel", "--state", "queued", "--reason", "x"))) {
            Cli mistyped = run("emials", command);
            boolean writes = command.contains("--reason");
            Cli right = run(writes ? "emails" : "Emails", command);

            assertThat(mistyped.err()).as("%s", command).contains(HINT + " \"emials\"", "These have jobs: emails.");
            assertThat(mistyped.out() + right.err()).doesNotContain(HINT);
            assertThat(mistyped.exitCode()).isEqualTo(writes ? 2 : 0);
            assertThat(right.exitCode()).as(right.toString()).isZero();
        }
    }

    @Test
    void aQueueWhoseJobsLieBeyondTheSampleOfALargeTableIsNotCalledEmpty() {
        database.execute("""
                ALTER TABLE tasks SET (fillfactor = 10);
                INSERT INTO tasks SELECT n, CASE WHEN n = 4200 THEN 'rare' ELSE 'emails' END, 'done', now(), repeat('x', 900)
                FROM generate_series(2, 4200) n""");

        assertThat(run("rare", List.of("find", "7")).err()).doesNotContain(HINT);
        assertThat(run("rarer", List.of("find", "7")).err()).contains(HINT);
    }

    private Cli run(String queue, List<String> command) {
        String mapping = home.resolve("tasks.json").toString();
        List<String> opening =
                List.of(command.getFirst(), TestDatabase.url(database.owner()), "--mapping", mapping, "--queue", queue);
        return Cli.run(
                home, Stream.concat(opening.stream(), command.stream().skip(1)).toArray(String[]::new));
    }
}
