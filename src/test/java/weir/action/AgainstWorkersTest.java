package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.PROMOTE;
import static weir.action.rules.ActionType.RETRY;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import weir.action.follow.FollowUp;
import weir.action.follow.JobFate;
import weir.action.follow.JobFollower;
import weir.action.journal.SkipReason;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.write.ActionResult;
import weir.model.UsageException;
import weir.monitor.Monitor;
import weir.scan.Progress;
import weir.testing.Cli;
import weir.testing.Slow;
import weir.testing.TestDatabase;

/** Hold, Run next and the follow-up, while workers claim. */
@Slow
class AgainstWorkersTest extends TasksFixture {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final String OCR = "queue = 'ocr'";

    private void add(int jobs) {
        database.execute("INSERT INTO tasks (queue, kind, tenant) SELECT 'ocr', 'ocr.print', 'acme'"
                + " FROM generate_series(1, " + jobs + ")");
    }

    private void awaitNoneLeft() {
        await().atMost(PATIENCE)
                .until(() -> database.count("SELECT count(*) FROM tasks WHERE queue = 'ocr'"
                                + " AND status IN ('pending', 'running') AND run_at < now() + interval '1 hour'")
                        == 0);
    }

    @Test
    void hurriedJobsRunFirstAndAHeldOneWhenItsHoldEndsAndEachOnce() {
        weir.act(PROMOTE, tasks("236", "203"));
        Preview hold = hold(tasks("209"), Duration.ofSeconds(4));
        weir.apply(hold);

        try (TaskWorkers _ = new TaskWorkers(database, 1, 5, OCR)) {
            awaitNoneLeft();
        }

        assertThat(text("SELECT task FROM runs WHERE number <= 2 ORDER BY 1")).isEqualTo("203, 236");
        assertThat(text("SELECT count(*) AS runs, count(DISTINCT task) AS jobs FROM runs"))
                .isEqualTo("11, 11");
        assertThat(text("SELECT task FROM runs WHERE task = 209 AND at >= '"
                        + hold.title().replaceFirst(".*until ", "") + "'"))
                .isEqualTo("209");
    }

    @Test
    void whateverTheRaceEachJobRunsOnceAndNoneDuringItsHold() {
        add(1500);
        // An account of every hold that Weir has no part in.
        database.execute("""
                CREATE TABLE writes (task bigint, was text, due timestamptz, at timestamptz DEFAULT clock_timestamp());
                CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql
                    AS 'BEGIN INSERT INTO writes VALUES (NEW.id, OLD.status, NEW.run_at); RETURN NULL; END';
                CREATE TRIGGER note AFTER UPDATE OF run_at ON tasks FOR EACH ROW EXECUTE FUNCTION note()""");
        Random random = new Random(20270104);
        List<ActionResult> results = new ArrayList<>();
        try (TaskWorkers _ = new TaskWorkers(database, 4, 10, OCR)) {
            for (List<String> front = front(); !front.isEmpty() && results.size() < 300; front = front()) {
                ActionTarget target = new ActionTarget.Jobs(front);
                try {
                    ActionResult result = weir.apply(
                            random.nextBoolean() ? weir.preview(PROMOTE, target) : hold(target, Duration.ofSeconds(2)));
                    results.add(result);
                    if (random.nextBoolean()) {
                        results.add(weir.undo(result));
                    }
                } catch (UsageException overtaken) {
                    assertThat(overtaken).hasMessageContaining("would have ended");
                }
            }
            awaitNoneLeft();
        }

        assertThat(text("SELECT count(*) AS runs, count(DISTINCT task) AS jobs FROM runs"))
                .isEqualTo("1510, 1510");
        assertThat(database.count("SELECT count(*) FROM writes WHERE was <> 'pending'"))
                .isZero();
        assertThat(database.count("""
                SELECT count(*) FROM runs r, LATERAL (SELECT * FROM writes w WHERE w.task = r.task ORDER BY at DESC LIMIT 1) last
                WHERE r.at < last.due OR r.at < last.at""")).isZero();
        assertThat(results.stream()
                        .mapToLong(result -> result.outcome().changed())
                        .sum())
                .isPositive()
                .isEqualTo(database.count("SELECT count(*) FROM writes"));
        assertThat(results.stream().flatMap(result -> result.skippedLate().values().stream()))
                .as("races that were really run")
                .contains(SkipReason.MOVED);
    }

    private List<String> front() {
        return database
                .rows("SELECT id FROM tasks WHERE queue = 'ocr' AND status = 'pending' AND run_at <= now()"
                        + " ORDER BY priority DESC, run_at LIMIT 40")
                .stream()
                .map(row -> row.get("id").toString())
                .toList();
    }

    @Test
    void theFollowUpCountsWhatBecameOfEachJob() {
        database.execute(
                "UPDATE tasks SET status = 'dead', kind = CASE id WHEN 3 THEN 'poison' ELSE kind END WHERE id IN (1, 3, 6, 9, 12)");
        String id = weir.act(RETRY, tasks("1", "3", "6", "9", "12")).entry().id();
        weir.act(CANCEL, tasks("12"));
        try (TaskWorkers _ = new TaskWorkers(database, 1, 5, OCR)) {
            awaitNoneLeft();
        }

        Cli follow = Cli.run(home, "follow", TestDatabase.url(database.owner()), id, "--for=0s");

        assertThat(follow.out().strip())
                .isEqualTo(
                        "Workers have picked up 3 of 5 jobs: 2 succeeded, 1 failed again, 1 still waiting, 1 changed by a later action.");
    }

    @Test
    void jobsThatWorkersPassOverAreReportedButNotThoseThatWaitTheirTurn() {
        database.execute(
                "UPDATE tasks SET status = 'dead' WHERE id = 3; UPDATE tasks SET kind = 'retired' WHERE id = 236");
        add(5000);
        JobFollower atTheBack =
                weir.actions.follow(weir.act(RETRY, tasks("3")).entry().id());
        ActionResult hurry = weir.act(PROMOTE, tasks("236"));
        JobFollower passedOver = weir.actions.follow(hurry.entry().id());

        try (TaskWorkers _ = new TaskWorkers(database, 1, 50, OCR + " AND kind <> 'retired'");
                Monitor _ = Monitor.start(
                        weir.connection,
                        snapshot -> List.of(atTheBack, passedOver).forEach(follower -> follower.see(snapshot)))) {
            await().atMost(PATIENCE)
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> passedOver.read(Progress.NONE).warning() != null);

            assertThat(passedOver.read(Progress.NONE).warning())
                    .startsWith("None has been picked up, while workers have taken");
            assertThat(atTheBack.read(Progress.NONE).warning()).isNull();
        }
        weir.undo(hurry);
        FollowUp undone = passedOver.read(Progress.NONE);
        assertThat(undone.fates()).containsOnlyKeys(JobFate.ACTED_ON_AGAIN);
        assertThat(undone.warning()).isNull();
    }

    @Test
    void aJobThatIsTakenDuringItsHoldIsReported() {
        JobFollower follower = weir.actions.follow(
                weir.apply(hold(tasks("209"), Duration.ofHours(1))).entry().id());
        assertThat(follower.read(Progress.NONE).warning()).isNull();

        database.execute("UPDATE tasks SET status = 'running' WHERE id = 209");

        assertThat(follower.read(Progress.NONE).warning()).contains("1 job during the hold");
    }
}
