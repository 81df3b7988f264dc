package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.HOLD;
import static weir.action.rules.ActionType.PROMOTE;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;
import static weir.contract.PlayedLibrary.DJANGO_TASKS;
import static weir.contract.PlayedLibrary.PGMQ;
import static weir.contract.PlayedLibrary.PROCRASTINATE;
import static weir.contract.PlayedLibrary.QUE;

import java.nio.file.Path;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.action.preview.Preview;
import weir.model.JobState;
import weir.testing.Presets;
import weir.testing.Slow;

/** What is particular to Procrastinate, Que, django-tasks and pgmq. */
@Slow
class LibraryRulesTest {
    @TempDir
    Path home;

    @Test
    void procrastinateRetriesAJobOnlyOnceItsWorkerIsSilent() {
        try (PlayedQueue queue = PlayedQueue.open(home, PROCRASTINATE)) {
            queue.contract().sparesRunningJobs("9");
            queue.database().execute("""
                    DELETE FROM procrastinate_workers WHERE id = 1;
                    UPDATE procrastinate_jobs SET abort_requested = true WHERE id = 9""");
            queue.change(REQUEUE, "id = 10");
            assertThat(queue.skips(REQUEUE, "id = 9")).containsOnly("abort requested");
            queue.change(CANCEL, "id = 9");
            assertThat(queue.text(
                            "SELECT status || ' ' || attempts FROM procrastinate_jobs WHERE id IN (9, 10) ORDER BY id"))
                    .isEqualTo("aborted 1, todo 1");
            queue.change(REQUEUE, "id = 9");
        }
    }

    @Test
    void procrastinateKeepsToItsLocks() {
        try (PlayedQueue queue = PlayedQueue.open(home, PROCRASTINATE, """
                UPDATE procrastinate_jobs SET queueing_lock = 'one' WHERE id IN (1, 15);
                UPDATE procrastinate_jobs SET lock = 'running' WHERE id IN (2, 9);
                UPDATE procrastinate_jobs SET lock = 'late' WHERE id IN (3, 4, 5);
                UPDATE procrastinate_jobs SET scheduled_at = now() + interval '1 hour' WHERE id = 4""")) {
            assertThat(queue.skips(RETRY, "id = 15")).containsOnly("conflict");
            assertThat(queue.skips(PROMOTE, "id = 4")).containsOnly("ordered by lock");
            assertThat(queue.contract().listed(JobState.QUEUED))
                    .containsExactlyInAnyOrder("1", "3")
                    .containsExactlyInAnyOrderElementsOf(PROCRASTINATE.work(queue.database()));
        }
    }

    @Test
    void queRunsAJobWhileItsAdvisoryLockIsHeld() {
        try (PlayedQueue queue = PlayedQueue.open(home, QUE);
                Handle worker = queue.database().open()) {
            Preview earlier = queue.preview(CANCEL, "id = 1");
            worker.execute("SELECT pg_advisory_lock(1), pg_advisory_lock(0, 2), pg_advisory_lock(4294967299)");

            assertThat(queue.contract().listed(JobState.RUNNING)).containsExactly("1");
            queue.contract().sparesRunningJobs("1");
            assertThat(queue.weir().apply(earlier).outcome().changed()).isZero();
        }
    }

    @Test
    void noQueWorkerCanTakeAJobWhileItsCancelIsUncommitted() {
        // Until the commit, only Weir's own lock keeps a worker from the job. The trigger looks for it.
        try (PlayedQueue queue = PlayedQueue.open(home, QUE, """
                INSERT INTO que_jobs (job_class, job_schema_version) SELECT 'Mailer', 2 FROM generate_series(1, 500);
                CREATE TABLE held (locks bigint, own boolean);
                CREATE FUNCTION look() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                    INSERT INTO held SELECT count(*), bool_or(objid::bigint = NEW.id) FROM pg_locks
                    WHERE locktype = 'advisory' AND pid = pg_backend_pid();
                    RETURN NULL;
                END $$;
                CREATE TRIGGER look AFTER UPDATE ON que_jobs FOR EACH ROW WHEN (NEW.id % 50 = 1) EXECUTE FUNCTION look()""")) {
            assertThat(queue.weir()
                            .act(CANCEL, Operator.all(JobState.QUEUED))
                            .outcome()
                            .changed())
                    .isEqualTo(505);
            assertThat(queue.text("SELECT bool_and(own AND locks <= 200) FROM held"))
                    .isEqualTo("true");
        }
    }

    @Test
    void djangoTasksTakesTheYear9999ForNowAndNeverTakesBackARunningTask() {
        try (PlayedQueue queue = PlayedQueue.open(home, DJANGO_TASKS)) {
            queue.contract()
                    .sparesRunningJobs(queue.contract().keys(JobState.RUNNING).toArray(String[]::new));
            queue.change(HOLD, "status = 'READY' AND run_after > '9000-01-01'");
            assertThat(queue.contract().listed(JobState.QUEUED)).hasSize(4);

            String cancelled = "traceback = 'Cancelled in Weir'";
            queue.change(CANCEL, "status = 'READY'");
            assertThat(queue.skips(RETRY, cancelled)).containsOnly("already cancelled");
            queue.change(REQUEUE, cancelled);
            assertThat(queue.text("SELECT count(*) FROM django_tasks_database_dbtaskresult WHERE " + cancelled))
                    .isEqualTo("0");
        }
    }

    @Test
    void pgmqHasATableForEachQueue() {
        try (PlayedQueue queue = PlayedQueue.open(home, PGMQ)) {
            queue.contract().sparesRunningJobs("9");
            assertThat(queue.skips(HOLD, "msg_id = 4")).containsOnly("read before");

            queue.database().execute("CREATE TABLE pgmq.q_reports (LIKE pgmq.q_emails)");
            assertThatThrownBy(() -> Presets.attach(queue.database().owner(), null))
                    .hasMessageContaining("several queues: pgmq.q_emails, pgmq.q_reports.");
        }
    }
}
