package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.ZoneOffset;
import java.util.Set;
import org.junit.jupiter.api.Test;
import weir.monitor.line.Outlook;
import weir.testing.TestDatabase;

/** At each step of two seconds, ten workers finish their jobs and take the next, so five start a second. */
class LineTest {
    private static final String FINISH =
            "UPDATE tasks SET status = 'succeeded', finished_at = now() WHERE status = 'running'";
    private static final String IN_ORDER = "ORDER BY priority DESC, run_at";

    /** The jobs 1 to 600 wait in the queue ocr, the first for longest. */
    private static SteppedScene scene(String change) {
        return new SteppedScene(TestDatabase.empty().withTasks(0, 0, 0).execute("""
                INSERT INTO tasks (queue, kind, tenant, created_at, run_at)
                SELECT 'ocr', 'scan', 'acme', at, at
                FROM generate_series(1, 600) n, LATERAL (SELECT now() - interval '1 minute' + n * interval '1 ms' AS at) moment;
                """ + change));
    }

    private static String claim(int jobs, String choice) {
        return """
                UPDATE tasks SET status = 'running', attempts = attempts + 1, started_at = now(), worker = 'worker-' || id %% %d,
                    locked_until = now() + interval '5 minutes'
                WHERE id IN (SELECT id FROM tasks WHERE status = 'pending' AND run_at <= now() %s LIMIT %1$d)""".formatted(jobs, choice);
    }

    private static String arrive(int jobs, int priority) {
        return "INSERT INTO tasks (queue, kind, tenant, priority, created_at, run_at) SELECT 'ocr', 'scan', 'vip', "
                + priority + ", now(), now() FROM generate_series(1, " + jobs + ")";
    }

    private static Outlook of(SteppedScene scene, int job) {
        return scene.lines().of(Set.of(String.valueOf(job))).orElseThrow();
    }

    /** A step also takes some real time, which a busy machine stretches, so the steps so far give the scale. */
    private static void assertStartsIn(SteppedScene scene, int job, double seconds) {
        double stepMillis = scene.database.count("""
                SELECT (1000 * extract(epoch FROM max(started_at) - min(started_at)) / (count(DISTINCT date_trunc('second', started_at)) - 1))::bigint
                FROM tasks WHERE queue = 'ocr'""");
        assertThat(of(scene, job).startsIn())
                .as(of(scene, job).toString())
                .isCloseTo(seconds * stepMillis / (1000 * SteppedScene.STEP_SECONDS), withinPercentage(10));
    }

    @Test
    void aPlaceIsKnownAtOnceAndATimeOnceTheWorkersHaveBeenSeen() {
        try (SteppedScene scene =
                scene("UPDATE tasks SET priority = 1 WHERE id > 590; UPDATE tasks SET queue = 'mail' WHERE id <= 50")) {
            assertThat(of(scene, 300).sentence(ZoneOffset.UTC))
                    .isEqualTo(
                            "259 ahead of it in ocr. No time can be given: Weir is still measuring how fast the line moves.");

            scene.pass(12, FINISH, claim(10, "AND queue = 'ocr' " + IN_ORDER));

            assertThat(of(scene, 300).ahead()).isEqualTo(199);
            assertStartsIn(scene, 300, 40);
            assertThat(of(scene, 300).finishesIn() - of(scene, 300).startsIn()).isBetween(2.0, 3.0);
            assertThat(of(scene, 25).whyNoTime()).startsWith("no job has started for at least");

            scene.pass(14, FINISH);

            assertThat(of(scene, 300).startsIn()).isNull();
        }
    }

    @Test
    void urgentArrivalsAndJobsThatFallDueGoAheadButAnOddUploadIsNotExpectedAgain() {
        try (SteppedScene scene =
                scene("UPDATE tasks SET priority = 1, run_at = now() + interval '40 s' WHERE id > 500")) {
            scene.pass(2, arrive(40, 5), FINISH, claim(10, IN_ORDER));
            scene.pass(18, arrive(4, 5), arrive(10, 0), FINISH, claim(10, IN_ORDER));

            // Six of each ten starts are left for the 180 ahead and the 100 that fall due.
            assertThat(of(scene, 205).ahead()).isEqualTo(180);
            assertStartsIn(scene, 205, 280 / 3.0);

            scene.pass(14, arrive(10, 5), FINISH, claim(10, IN_ORDER));

            assertThat(of(scene, 205).whyNoTime()).startsWith("more urgent jobs keep arriving");
        }
    }

    @Test
    void theTimeFollowsWhenWorkersAreAddedAndWeighsEachKind() {
        // A slow job runs for three steps.
        String finish = FINISH + " AND (kind = 'scan' OR started_at < now() - interval '5.5 s')";
        String fill = claim(10, IN_ORDER)
                .replace("LIMIT 10", "LIMIT %s - (SELECT count(*) FROM tasks WHERE status = 'running')")
                .replace("id % 10", "id");
        try (SteppedScene scene = scene("UPDATE tasks SET kind = 'slow' WHERE id % 20 = 0 OR id > 400")) {
            scene.pass(16, finish, fill.formatted(10));
            scene.pass(16, finish, fill.formatted(20));

            double steps = scene.database.count(
                    "SELECT sum(CASE kind WHEN 'slow' THEN 3 ELSE 1 END) FROM tasks WHERE status = 'pending'");
            assertStartsIn(scene, 600, 2 * steps / 20);
        }
    }

    @Test
    void workersThatTakeAnotherOrderGetNoPlaceAndNoTime() {
        try (SteppedScene scene = scene("UPDATE tasks SET priority = id % 2")) {
            scene.pass(12, FINISH, claim(10, "ORDER BY priority, run_at"));

            for (int job : Set.of(301, 302)) {
                assertThat(of(scene, job).sentence(ZoneOffset.UTC))
                        .isEqualTo("No time can be given: workers are not taking jobs in the order that Weir expects.");
            }
        }
    }

    @Test
    void withNoIndexTheOrderMustBeSeenAndAKindThatNoWorkerTakesIsLeftOut() {
        try (SteppedScene scene =
                scene("DROP INDEX tasks_claim; UPDATE tasks SET kind = 'fax' WHERE id IN (1, 2, 200, 599)")) {
            assertThat(of(scene, 300).ahead()).isNull();

            scene.pass(12, FINISH, claim(10, "AND kind = 'scan' ORDER BY run_at"));

            assertThat(of(scene, 300).ahead()).isEqualTo(236);
            assertStartsIn(scene, 300, 47);
            assertThat(of(scene, 599).whyNoTime()).startsWith("workers are passing over");
        }
    }

    @Test
    void jobsOfOneUploadAreTakenByKeyIfNotByAddressAndHurriedOnesRefuteNothing() {
        try (SteppedScene scene = scene(
                "UPDATE tasks SET run_at = now() - interval '1 minute'; UPDATE tasks SET tenant = 'moved' WHERE id % 2 = 0")) {
            scene.pass(12, FINISH, claim(10, IN_ORDER + ", id"));
            assertThat(of(scene, 300).ahead()).isEqualTo(239);

            scene.pass(
                    8,
                    "UPDATE tasks SET priority = 1 WHERE id IN (SELECT id FROM tasks WHERE status = 'pending' ORDER BY id DESC LIMIT 10)",
                    FINISH,
                    claim(10, IN_ORDER + ", id"));
            assertThat(of(scene, 300).ahead()).isEqualTo(239);
        }
    }

    @Test
    void sharedWorkersTurnToTheOtherQueueOnceOneRunsDry() {
        try (SteppedScene scene = scene("UPDATE tasks SET queue = 'mail', run_at = now() WHERE id > 500")) {
            // Each worker holds one job, and changes its queue from step to step.
            String name = "'worker-' || id % 5 * 2 + ";
            for (int step = 0; step < 7; step++) {
                scene.pass(
                        2,
                        FINISH,
                        claim(5, "AND queue = 'ocr' " + IN_ORDER).replace("'worker-' || id % 5", name + step % 2),
                        claim(5, "AND queue = 'mail' " + IN_ORDER)
                                .replace("'worker-' || id % 5", name + (step + 1) % 2));
            }

            assertThat(of(scene, 436).ahead()).isEqualTo(400);
            assertStartsIn(scene, 436, (400 + 65) / 5.0);
            assertStartsIn(scene, 600, 65 / 2.5);
        }
    }

    @Test
    void aTenantAndADocumentAreDoneWithTheirLastJob() {
        try (SteppedScene scene = scene("""
                UPDATE tasks SET tenant = 'small' WHERE id IN (100, 200, 360, 597, 598, 599, 600);
                UPDATE tasks SET status = 'dead' WHERE id IN (597, 598, 599);
                UPDATE tasks SET run_at = now() + interval '3 days' WHERE id = 600""")) {
            scene.pass(12, FINISH, claim(10, IN_ORDER));

            assertThat(scene.lines().ofTenant("small").orElseThrow().sentence(ZoneOffset.UTC))
                    .matches(
                            "3 waiting, 3 failed, all done by about \\d\\d:\\d\\d( tomorrow)?\\. 1 scheduled for later\\.");
            Outlook pages = scene.lines().of(Set.of("55", "100", "360")).orElseThrow();
            assertThat(pages.sentence(ZoneOffset.UTC))
                    .startsWith(
                            "2 jobs still to start. 39 ahead of the next in ocr. It should start within a minute, and all should finish by");
            assertThat(pages.finishesIn()).isEqualTo(of(scene, 360).finishesIn());
            assertThat(of(scene, 600).sentence(ZoneOffset.UTC)).matches("It is not due until \\d\\d:\\d\\d on .*\\.");
            assertThat(scene.lines().of(Set.of("100", "600")).orElseThrow().sentence(ZoneOffset.UTC))
                    .endsWith("No finish time can be given: some of the jobs are not due yet.");
        }
    }
}
