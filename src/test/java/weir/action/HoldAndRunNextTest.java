package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static weir.action.rules.ActionType.HOLD;
import static weir.action.rules.ActionType.PROMOTE;
import static weir.action.rules.ActionType.RETRY;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.action.preview.Preview;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.db.libpq.Source;
import weir.model.JobState;
import weir.testing.Cli;
import weir.testing.Link;
import weir.testing.TestDatabase;

class HoldAndRunNextTest extends TasksFixture {
    private static final String BY_ENQUEUE_TIME = """
            DROP INDEX tasks_claim; ALTER TABLE tasks DROP run_at;
            CREATE INDEX ON tasks (queue, priority DESC, created_at) WHERE status = 'pending';""";

    private String firstInOcr(int jobs) {
        return text("SELECT id FROM (SELECT id FROM tasks WHERE queue = 'ocr' AND status = 'pending'"
                + " AND run_at <= now() ORDER BY priority DESC, run_at LIMIT " + jobs + ") first ORDER BY id");
    }

    @Test
    void runNextPassesEveryWaitingJobOfItsOwnQueueWithNoNewPriority() {
        database.execute("UPDATE tasks SET priority = 5 WHERE id = 221; UPDATE tasks SET priority = 9 WHERE id = 220");
        String before = contents();
        String enqueued = text("SELECT created_at FROM tasks ORDER BY id");

        Preview preview = weir.preview(PROMOTE, tasks("236", "203", "3"));
        ActionResult result = weir.apply(preview);

        assertThat(preview.skips()).isEqualTo(Map.of("not waiting", 1));
        assertThat(preview.placeInLine().describe(null)).isEqualTo("The first of them goes ahead of 9 waiting jobs.");
        assertThat(firstInOcr(2)).isEqualTo("203, 236");
        assertThat(text("SELECT priority FROM tasks WHERE id IN (203, 236)")).isEqualTo("5, 5");
        assertThat(text("SELECT created_at FROM tasks ORDER BY id")).isEqualTo(enqueued);
        weir.undo(result);
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void inAnEmptyLineRunNextOnlyMakesAJobDue() {
        database.execute("UPDATE tasks SET status = 'cancelled' WHERE id BETWEEN 207 AND 236");

        weir.act(PROMOTE, tasks("203"));

        assertThat(
                        text(
                                "SELECT priority, run_at BETWEEN now() - interval '1 minute' AND now() FROM tasks WHERE id = 203"))
                .isEqualTo("0, true");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT 1 | 5 | 6",
                "ALTER TABLE tasks ADD CHECK (priority BETWEEN 0 AND 9) | 5 | 6",
                "ALTER TABLE tasks ADD CHECK (priority IN (0, 5)) NOT VALID | 5 | 5",
                "ALTER TABLE tasks ALTER priority TYPE smallint | 32767 | 32767"
            })
    void whereTheEnqueueTimeBreaksTiesThePriorityGoesOneFurtherIfTheColumnAllows(String column, int best, int given) {
        alter(BY_ENQUEUE_TIME + column + "; UPDATE tasks SET priority = " + best + " WHERE id = 221");

        Preview preview = weir.preview(PROMOTE, tasks("236"));
        weir.apply(preview);

        assertThat(database.count("SELECT priority FROM tasks WHERE id = 236")).isEqualTo(given);
        assertThat(preview.placeInLine().behind()).isEqualTo(given == best ? 1 : 0);
        assertThatThrownBy(() -> weir.preview(HOLD, tasks("236"))).hasMessageContaining("no ready time");
        if (given == best) {
            assertThat(weir.preview(PROMOTE, tasks("236")).skips()).containsOnlyKeys("cannot overtake");
        }
    }

    @Test
    void aHoldEndsAtTheTimeThatItsPreviewNamedAndNeverBringsAJobForward() {
        String before = contents();

        Preview preview = hold(tasks("209", "203", "3"), Duration.ofHours(2));
        ActionResult result = weir.apply(preview);

        assertThat(preview.skips()).containsOnlyKeys("due later", "not waiting");
        assertThat(preview.title())
                .endsWith(text(
                        "SELECT to_char(run_at AT TIME ZONE 'UTC', '\", until \"YYYY-MM-DD HH24:MI:SS\" Z\"') FROM tasks"
                                + " WHERE id = 209 AND run_at - now() BETWEEN '115 minutes' AND '2 hours 1 second'"))
                .contains("until");
        weir.undo(result);
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void aHoldThatWouldAlreadyBeOverIsRefused() {
        Preview preview = hold(tasks("209"), Duration.ofSeconds(1));
        String end = preview.title().replaceFirst(".*until ", "");
        await().until(() -> text("SELECT now() > '" + end + "'").equals("true"));

        assertThatThrownBy(() -> weir.apply(preview)).hasMessageContaining("would have ended by now");
    }

    @Test
    void aJobThatAWorkerTakesOrHoldsMeanwhileIsLeftToIt() {
        for (ActionType type : List.of(HOLD, PROMOTE)) {
            database.execute("UPDATE tasks SET status = 'pending' WHERE id = 230");
            Preview preview = weir.preview(type, tasks("230", "233", "236"));
            database.execute("UPDATE tasks SET status = 'running' WHERE id = 230");
            try (Handle worker = database.open()) {
                worker.begin().execute("SELECT FROM tasks WHERE id = 233 FOR UPDATE");
                ActionResult result = weir.apply(preview);
                worker.rollback();

                assertThat(result.outcome().describe()).isEqualTo("1 job changed, 2 skipped (1 locked, 1 moved)");
                database.execute("UPDATE tasks SET attempts = attempts + 1 WHERE id = 236");
                assertThat(weir.undo(result).outcome().skips()).containsOnlyKeys("moved");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"HOLD, true", "HOLD, false", "PROMOTE, true", "PROMOTE, false"})
    void aCutAtTheCommitIsFoundOutAndCanBeUndone(ActionType type, boolean delivered) throws IOException {
        String before = contents();
        try (Link link = new Link(database.owner());
                Operator far = new Operator(home, link.source())) {
            Preview preview = far.preview(type, Operator.all(JobState.QUEUED));
            link.cutAt("COMMIT\0", delivered);
            ActionResult result = far.apply(preview);

            assertThat(result.outcome().changed()).isEqualTo(delivered ? 30 : 0);
            assertThat(contents().equals(before)).isEqualTo(!delivered);
            weir.undo(result);
            assertThat(contents()).isEqualTo(before);
        }
    }

    @Test
    void onlyRunNextNeedsTheRightToThePriority() {
        Source role = database.role(
                "SELECT ON tasks", "UPDATE (status, max_attempts, locked_until, run_at, finished_at) ON tasks");
        try (Operator support = new Operator(home, role)) {
            assertThat(support.actions.obstacle()).isEmpty();
            assertThat(support.undo(support.act(RETRY, tasks("200"))).outcome().changed())
                    .isOne();
            assertThat(support.undo(support.act(HOLD, tasks("209"))).outcome().changed())
                    .isOne();
            assertThat(support.actions
                            .obstacle(support.preview(PROMOTE, tasks("236")))
                            .orElseThrow())
                    .contains("GRANT UPDATE", "\"priority\"");
        }
    }

    @Test
    void noHoldWhereAStateOfItsOwnKeepsJobsUntilTheyAreDue() {
        alter("""
                ALTER TABLE tasks DROP CONSTRAINT tasks_status_check;
                UPDATE tasks SET status = 'scheduled' WHERE run_at > now(); ANALYZE tasks""");

        assertThatThrownBy(() -> weir.preview(HOLD, tasks("209"))).hasMessageContaining("do not say how to hold");
    }

    @Test
    void theCommands() {
        assertThat(run("hold", "--job=209").err()).contains("--for");
        assertThat(run("hold", "--job=209", "--for=31d").err()).contains("30 days");
        assertThat(run("promote", "--job=209", "--for=2h").exitCode()).isEqualTo(2);

        Cli hold = run("hold", "--state=queued", "--queue=ocr", "--for=2h", "--yes", "--json");
        Cli promote = run("promote", "--job=236", "--yes");

        assertThat(hold.json().get("changed").asInt()).isEqualTo(10);
        assertThat(promote.out()).contains("Run next: ", "scheduled → moved forward", "1 job changed");
        assertThat(firstInOcr(10)).isEqualTo("236");
    }

    private Cli run(String command, String... options) {
        Stream<String> first = Stream.of(command, TestDatabase.url(database.owner()), "--reason=a test");
        return Cli.run(home, Stream.concat(first, Stream.of(options)).toArray(String[]::new));
    }
}
