package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.monitor.SteppedScene.story;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Severity;
import weir.model.Snapshot;
import weir.model.Verdict;
import weir.testing.TestDatabase;

/** Findings on fixtures/tasks.sql, whose workers are statements between the polls. */
class FindingsTest {
    private static final String SUCCEED = "status = 'succeeded', finished_at = now()";
    private static final String BACK_OFF =
            "run_at = now() + interval '1 hour', last_error = E'HTTP 503\\033 from https://app:hunter2@hooks.test\\nat line 1'";
    private static final List<String> NONE = List.of();

    private static SteppedScene tasks(int done, int queued, int scheduled) {
        return new SteppedScene(TestDatabase.empty().withTasks(done, queued, scheduled));
    }

    private static String add(String queue, int jobs, String ago) {
        return """
            INSERT INTO tasks (queue, kind, tenant, created_at, run_at)
            SELECT '%1$s', '%1$s.live', 'tenant-' || n %% 5, now() - interval '%3$s', now() - interval '%3$s'
            FROM generate_series(1, %2$d) n""".formatted(queue, jobs, ago);
    }

    private static String next(String queue, int jobs) {
        return """
            id IN (SELECT id FROM tasks WHERE queue = '%s' AND status = 'pending' AND run_at <= now()
                   ORDER BY priority DESC, run_at LIMIT %d)""".formatted(queue, jobs);
    }

    private static String work(String queue, int jobs, String outcome) {
        return "UPDATE tasks SET attempts = attempts + 1, started_at = now(), " + outcome + " WHERE "
                + next(queue, jobs);
    }

    /** Ten jobs come and are worked. */
    private static String flow(String queue, String outcome) {
        return add(queue, 10, "0 s") + ";" + work(queue, 10, outcome);
    }

    @Test
    void aQueueWhoseAttemptsAllBackOffIsFailingUntilTheySucceed() {
        try (SteppedScene scene = tasks(200, 0, 30)) {
            List<Snapshot> seen = new ArrayList<>(scene.pass(10, flow("ocr", SUCCEED), flow("webhooks", SUCCEED)));
            assertThat(scene.now().severity()).isEqualTo(Severity.OK);

            seen.addAll(scene.pass(16, flow("ocr", SUCCEED), flow("webhooks", BACK_OFF)));
            Finding finding = scene.now().findings().getFirst();
            assertThat(scene.now().verdict()).isEqualTo(Verdict.FAILING);
            assertThat(finding.severity()).isEqualTo(Severity.CRITICAL);
            assertThat(finding.sentence())
                    .startsWith("Queue webhooks: every attempt has failed for")
                    .contains(
                            "\"HTTP 503  from https://app:***@hooks.test\"",
                            "80 jobs are backing off",
                            "It hits tenant-",
                            "and 2 more tenants");

            // A gap in the readings does not end it.
            scene.skip(10);
            seen.addAll(scene.pass(20, flow("ocr", SUCCEED), flow("webhooks", BACK_OFF)));

            // No attempt is due for over a minute, which is no recovery.
            seen.addAll(scene.pass(70, flow("ocr", SUCCEED)));
            assertThat(scene.now().findings()).extracting(Finding::since).containsExactly(finding.since());

            seen.addAll(scene.pass(12, flow("ocr", SUCCEED), flow("webhooks", SUCCEED)));
            assertThat(story(seen)).containsExactly(NONE, List.of("failing queue webhooks"), NONE);
        }
    }

    @Test
    void aSmallTenantIsNotBlamedForAnOutageThatHitEveryone() {
        String small = """
            INSERT INTO tasks (queue, kind, tenant) VALUES ('ocr', 'ocr.live', 'small');
            UPDATE tasks SET attempts = 1, started_at = now(), %s WHERE status = 'pending' AND run_at <= now()""";
        try (SteppedScene scene = tasks(200, 0, 0)) {
            List<Snapshot> seen = new ArrayList<>(scene.pass(10, flow("ocr", SUCCEED)));
            seen.addAll(scene.pass(24, flow("ocr", BACK_OFF), small.formatted(BACK_OFF)));
            seen.addAll(scene.pass(24, flow("ocr", SUCCEED)));
            seen.addAll(scene.pass(2, flow("ocr", SUCCEED), small.formatted(BACK_OFF)));
            seen.addAll(scene.pass(12, flow("ocr", SUCCEED)));
            assertThat(story(seen)).containsExactly(NONE, List.of("failing queue ocr"), NONE);
        }
    }

    @Test
    void oldJobsInAQueueWithNoWorkerAreUnserved() {
        try (SteppedScene scene =
                new SteppedScene(TestDatabase.empty().withTasks(200, 0, 0).execute(add("billing", 40, "2 minutes")))) {
            List<Snapshot> seen = scene.pass(20, flow("ocr", SUCCEED));
            assertThat(seen).extracting(Snapshot::severity).doesNotContain(Severity.OK);
            assertThat(story(seen)).containsExactly(NONE, List.of("unserved queue billing"));
            assertThat(scene.now().verdict()).isEqualTo(Verdict.UNSERVED);
            assertThat(scene.now().findings().getFirst().sentence()).contains("40 waiting", "no worker has taken one");
        }
    }

    @Test
    void aQueueThatWaitsItsTurnForSharedWorkersIsNotUnserved() {
        try (SteppedScene scene = new SteppedScene(TestDatabase.empty()
                .withTasks(200, 0, 0)
                .execute(add("ocr", 300, "1 minute") + ";" + add("billing", 40, "20 s")))) {
            assertThat(story(scene.pass(40, work("ocr", 10, SUCCEED)))).containsExactly(NONE);
        }
    }

    @Test
    void aNewKindThatWaitsItsTurnInASteadyLineIsNotFallingBehind() {
        try (SteppedScene scene = tasks(200, 1_500, 0)) {
            assertThat(story(scene.pass(40, flow("ocr", SUCCEED), flow("extract", SUCCEED), flow("webhooks", SUCCEED))))
                    .containsExactly(NONE);
        }
    }

    @Test
    void jobsThatArePassedOverAreLate() {
        try (SteppedScene scene = new SteppedScene(TestDatabase.empty()
                .withTasks(200, 0, 0)
                .execute(add("ocr", 8, "30 days") + "; UPDATE tasks SET priority = -1 WHERE status = 'pending'"))) {
            assertThat(story(scene.pass(30, flow("ocr", SUCCEED)))).containsExactly(List.of("late queue ocr"));
            assertThat(scene.now().verdict()).isEqualTo(Verdict.LATE);
            assertThat(scene.now().findings().getFirst().sentence())
                    .contains("for 30d, against a target of 5m", "going ahead of 8");
        }
    }

    @Test
    void cancellingIsNoEndOfAStall() {
        try (SteppedScene scene = tasks(200, 900, 0)) {
            scene.pass(12);
            List<Snapshot> seen = scene.pass(20, """
                UPDATE tasks SET status = 'cancelled', finished_at = now()
                WHERE id IN (SELECT id FROM tasks WHERE status = 'pending' ORDER BY run_at LIMIT 80)""");
            assertThat(story(seen)).containsExactly(List.of("stalled"));
            assertThat(seen).extracting(Snapshot::drainSeconds).containsOnlyNulls();
            assertThat(scene.now().reading().flow().moves()).isEqualTo(new Moves(0, 0, 0, 0, 0, 0, 800, 0));
        }
    }

    @Test
    void aRetryAndItsUndoAreNoEndOfAStall() {
        try (SteppedScene scene =
                new SteppedScene(TestDatabase.empty().withTasks(500, 30, 0).execute("""
                    UPDATE tasks SET status = 'dead', attempts = 8, last_error = 'Broken' WHERE status <> 'pending'"""))) {
            scene.run("CREATE TEMP TABLE was AS SELECT * FROM tasks WHERE status = 'dead'");
            scene.pass(12);
            scene.run(
                    "UPDATE tasks SET status = 'pending', run_at = now(), finished_at = NULL, max_attempts = 9 WHERE status = 'dead'");
            List<Snapshot> seen = new ArrayList<>(scene.pass(6));
            scene.run("""
                UPDATE tasks t SET status = 'dead', run_at = was.run_at, finished_at = was.finished_at, max_attempts = 8
                FROM was WHERE t.id = was.id""");
            seen.addAll(scene.pass(12));
            assertThat(story(seen)).containsExactly(List.of("stalled"));
            assertThat(scene.now().reading().flow().moves()).isEqualTo(new Moves(0, 0, 0, 0, 0, 500, 500, 0));
        }
    }

    @Test
    void workersThatDeleteOnSuccessKeepUpThoughAnOldDoneRowIsLeft() {
        try (SteppedScene scene = new SteppedScene(TestDatabase.empty()
                .withTasks(1, 0, 0)
                .execute("UPDATE tasks SET finished_at = now() - interval '9 days';" + add("ocr", 50, "2 minutes")))) {
            List<Snapshot> seen = scene.pass(
                    30,
                    "DELETE FROM tasks WHERE status = 'running' OR " + next("ocr", 8),
                    work("ocr", 2, "status = 'running'"),
                    add("ocr", 10, "0 s"));
            assertThat(story(seen.subList(1, seen.size()))).containsExactly(NONE);
            assertThat(scene.now().verdict()).isEqualTo(Verdict.KEEPING_UP);
            assertThat(scene.now().reading().flow().completed()).isBetween(140L, 150L);
            assertThat(scene.now().reading().flow().totalsExact()).isFalse();
        }
    }

    @Test
    void jobsWhoseWorkersOnlyHoldTheirLockAreRunning() {
        try (SteppedScene scene =
                        new SteppedScene(TestDatabase.empty().withTasks(0, 0, 0).execute(add("ocr", 30, "0 s")));
                Handle worker = scene.database.open()) {
            List<Snapshot> seen = new ArrayList<>();
            for (int round = 0; round < 3; round++) {
                worker.begin();
                worker.execute("SELECT FROM tasks WHERE " + next("ocr", 2) + " FOR UPDATE");
                seen.addAll(scene.pass(20));
                assertThat(scene.now().reading().countOrZero(JobState.RUNNING)).isEqualTo(2);
                worker.execute(work("ocr", 2, SUCCEED));
                worker.commit();
            }
            assertThat(story(seen)).containsExactly(NONE);
        }
    }

    @Test
    void aBackOffThatRewritesTheEnqueueTimeIsAReturn() {
        try (SteppedScene scene = tasks(200, 0, 0)) {
            scene.pass(2, add("ocr", 15, "0 s"));
            scene.pass(20, work("ocr", 15, "created_at = now(), run_at = now() + interval '3 s', last_error = 'No'"));
            scene.pass(4);
            Moves moves = scene.now().reading().flow().moves();
            assertThat(moves.arrived()).isEqualTo(15);
            assertThat(moves.returned())
                    .isEqualTo(moves.backedOff())
                    .isEqualTo(scene.database.count("SELECT sum(attempts) FROM tasks WHERE status = 'pending'"))
                    .isGreaterThan(60);
        }
    }

    @Test
    void remindersDoNotHideThatTheWorkersHaveDied() {
        try (SteppedScene scene = tasks(3_000, 0, 15_000)) {
            scene.pass(12, flow("ocr", SUCCEED), flow("extract", SUCCEED));
            assertThat(scene.now().verdict()).isEqualTo(Verdict.KEEPING_UP);
            List<Snapshot> seen = scene.pass(14, add("ocr", 10, "0 s"), add("extract", 10, "0 s"));
            assertThat(story(seen)).containsExactly(NONE, List.of("stalled"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"infinity", "-infinity"})
    void anEndlessTimeKeepsNoVerdictBack(String time) {
        try (SteppedScene scene =
                new SteppedScene(TestDatabase.empty().withTasks(200, 0, 0).execute("""
                    INSERT INTO tasks (queue, kind, tenant, created_at, run_at)
                    VALUES ('ocr', 'a', 'b', '%1$s', '%1$s'), ('ocr', 'a', 'b', '%1$s', now()), ('ocr', 'a', 'b', now(), '%1$s')
                    """.formatted(time)))) {
            scene.pass(16);
            assertThat(scene.now().verdict()).isEqualTo(Verdict.STALLED);
            assertThat(scene.now().reading().backlog().waits().oldest()).isBetween(10.0, 120.0);
            scene.pass(12, flow("ocr", SUCCEED), work("ocr", 3, SUCCEED));
            assertThat(scene.now().verdict()).isEqualTo(Verdict.KEEPING_UP);
        }
    }

    /** Twelve jobs of ocr are worked by three workers, of which the first takes its own time. */
    private static String timed(double first, double others) {
        return """
            UPDATE tasks SET status = 'succeeded', attempts = 1, finished_at = now(), worker = 'w' || id %% 3,
                started_at = now() - interval '1 s' * CASE WHEN id %% 3 = 0 THEN %s ELSE %s END
            WHERE\s""".formatted(first, others) + next("ocr", 12);
    }

    @ParameterizedTest
    @CsvSource({"1.6, 0.4, slow_worker worker w0", "1.2, 1.2, slower queue ocr"})
    void longerRunsAreToldOfTheWorkerOrOfTheQueue(double first, double others, String finding) {
        try (SteppedScene scene =
                new SteppedScene(TestDatabase.empty().withTasks(0, 0, 0).execute(add("ocr", 60, "2 minutes")))) {
            List<Snapshot> seen = new ArrayList<>(scene.pass(60, add("ocr", 12, "0 s"), timed(0.4, 0.4)));
            seen.addAll(scene.pass(24, add("ocr", 12, "0 s"), timed(first, others)));
            assertThat(story(seen)).containsExactly(NONE, List.of(finding));
        }
    }

    @Test
    void manyUnservedQueuesAreOneFinding() {
        try (SteppedScene scene = new SteppedScene(TestDatabase.empty()
                .withTasks(200, 0, 0)
                .execute(add("x", 40, "1 minute") + "; UPDATE tasks SET queue = 'q' || id % 20 WHERE queue = 'x'"))) {
            assertThat(story(scene.pass(20, flow("ocr", SUCCEED)))).containsExactly(NONE, List.of("unserved"));
            assertThat(scene.now().findings().getFirst().sentence()).startsWith("20 places have this");
        }
    }

    @Test
    void aStateThatWeirDoesNotKnowIsNotGreen() {
        try (SteppedScene scene = tasks(200, 0, 0)) {
            scene.pass(6, flow("ocr", SUCCEED));
            scene.run("ALTER TABLE tasks DROP CONSTRAINT tasks_status_check");
            scene.pass(6, add("ocr", 1, "0 s"), work("ocr", 1, "status = 'snoozed'"), flow("ocr", SUCCEED));
            assertThat(scene.now().severity()).isEqualTo(Severity.UNKNOWN);
            assertThat(scene.now().verdict()).isEqualTo(Verdict.NO_DATA);
            assertThat(scene.now().findings())
                    .singleElement()
                    .extracting(Finding::what, Finding::place)
                    .containsExactly(Finding.What.UNSURE, Map.<Dimension, String>of());
        }
    }
}
