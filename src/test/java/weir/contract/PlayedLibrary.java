package weir.contract;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import weir.testing.TestDatabase;

/** A library that has no worker here. Its fixture stands in for its schema, and SQL plays its worker. */
public enum PlayedLibrary {
    RIVER(
            new Truth("river_job t", "id", """
                    CASE WHEN state = 'pending' OR scheduled_at > now() AND finalized_at IS NULL THEN 'scheduled'
                         WHEN state IN ('available', 'retryable', 'scheduled') THEN 'queued'
                         WHEN state = 'completed' THEN 'done' WHEN state = 'discarded' THEN 'failed' ELSE state::text END"""),
            "UPDATE river_job SET state = 'available' WHERE state IN ('retryable', 'scheduled') AND scheduled_at <= now()",
            """
            UPDATE river_job SET state = 'running', attempt = attempt + 1, attempted_at = now()
            WHERE id = (SELECT id FROM river_job WHERE state = 'available' AND scheduled_at <= now()
                        ORDER BY priority, scheduled_at, id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id""",
            "UPDATE river_job SET state = 'completed', finalized_at = now() WHERE id = :keys AND state = 'running'"),
    OBAN(
            new Truth("oban_jobs t", "id", """
                    CASE WHEN state = 'executing' THEN 'running' WHEN state = 'completed' THEN 'done'
                         WHEN state = 'discarded' THEN 'failed' WHEN state = 'cancelled' THEN 'cancelled'
                         WHEN state = 'suspended' OR scheduled_at > timezone('UTC', now()) THEN 'scheduled' ELSE 'queued' END"""),
            "UPDATE oban_jobs SET state = 'available' WHERE state IN ('retryable', 'scheduled') AND scheduled_at <= timezone('UTC', now())",
            """
            UPDATE oban_jobs SET state = 'executing', attempt = attempt + 1, attempted_at = timezone('UTC', now())
            WHERE id = (SELECT id FROM oban_jobs WHERE state = 'available' AND attempt < max_attempts
                        ORDER BY priority, scheduled_at, id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id""",
            "UPDATE oban_jobs SET state = 'completed', completed_at = timezone('UTC', now()) WHERE id = :keys"),
    PROCRASTINATE(
            new Truth("procrastinate_jobs t", "id", """
                    CASE status WHEN 'todo' THEN CASE WHEN scheduled_at > now() THEN 'scheduled' ELSE 'queued' END
                         WHEN 'doing' THEN 'running' WHEN 'succeeded' THEN 'done' WHEN 'failed' THEN 'failed' ELSE 'cancelled' END"""),
            null,
            """
            UPDATE procrastinate_jobs SET status = 'doing', worker_id = 1 WHERE id = (
                SELECT id FROM procrastinate_jobs j WHERE status = 'todo' AND (scheduled_at > now()) IS NOT TRUE
                AND (lock IS NULL OR NOT EXISTS (SELECT FROM procrastinate_jobs o WHERE o.lock = j.lock
                     AND (o.status = 'doing' OR o.status = 'todo' AND (-o.priority, o.id) < (-j.priority, j.id))))
                ORDER BY priority DESC, id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id""",
            "UPDATE procrastinate_jobs SET status = 'succeeded', attempts = attempts + 1 WHERE id = :keys"),
    QUE(
            new Truth("que_jobs t", "id", """
                    CASE WHEN last_error_message = 'Cancelled in Weir' THEN 'cancelled' WHEN expired_at IS NOT NULL THEN 'failed'
                         WHEN finished_at IS NOT NULL THEN 'done' WHEN NOT pg_try_advisory_xact_lock_shared(id) THEN 'running'
                         WHEN run_at > now() THEN 'scheduled' ELSE 'queued' END"""),
            null,
            """
            WITH due AS MATERIALIZED (SELECT id FROM que_jobs WHERE job_schema_version = 2 AND run_at <= now()
                AND finished_at IS NULL AND expired_at IS NULL ORDER BY queue, priority, run_at, id LIMIT 10)
            SELECT id FROM due WHERE pg_try_advisory_lock(id) LIMIT 1""",
            "WITH done AS (DELETE FROM que_jobs WHERE id = :keys) SELECT pg_advisory_unlock(:keys)"),
    DJANGO_TASKS(
            new Truth("django_tasks_database_dbtaskresult t", "id", """
                    CASE status WHEN 'READY' THEN CASE WHEN run_after <= now() OR run_after = '9999-01-01 00:00Z' THEN 'queued' ELSE 'scheduled' END
                         WHEN 'SUCCESSFUL' THEN 'done' ELSE lower(status) END"""),
            null,
            """
            UPDATE django_tasks_database_dbtaskresult SET status = 'RUNNING', started_at = now(), worker_ids = worker_ids || '"w"'
            WHERE id = (SELECT id FROM django_tasks_database_dbtaskresult
                        WHERE status = 'READY' AND (run_after <= now() OR run_after = '9999-01-01 00:00Z')
                        ORDER BY priority DESC, run_after, enqueued_at LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING quote_literal(id)""",
            "UPDATE django_tasks_database_dbtaskresult SET status = 'SUCCESSFUL', finished_at = now() WHERE id = :keys"),
    PGMQ(
            new Truth(
                    "(SELECT *, NULL AS archived_at FROM pgmq.q_emails UNION ALL SELECT msg_id, read_ct, enqueued_at, vt, message, headers, archived_at FROM pgmq.a_emails) t",
                    "msg_id",
                    """
                    CASE WHEN archived_at IS NOT NULL THEN CASE read_ct WHEN 0 THEN 'cancelled' ELSE 'done' END
                         WHEN vt <= now() THEN 'queued' WHEN read_ct = 0 THEN 'scheduled' ELSE 'running' END"""),
            null,
            """
            UPDATE pgmq.q_emails SET read_ct = read_ct + 1, vt = now() + interval '30 s' WHERE msg_id = (
                SELECT msg_id FROM pgmq.q_emails WHERE vt <= now() ORDER BY msg_id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING msg_id""",
            """
            WITH done AS (DELETE FROM pgmq.q_emails WHERE msg_id = :keys RETURNING *)
            INSERT INTO pgmq.a_emails (msg_id, read_ct, enqueued_at, vt, message, headers) SELECT * FROM done""");

    @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
    final Truth truth;

    /** Makes claimable the jobs that have fallen due, in a library that has such a step. */
    private final String stage;

    /** Takes one job by the library's rule, and returns its key as SQL. */
    public final String claim;

    /** Ends the job {@code :keys} well. */
    public final String finish;

    PlayedLibrary(Truth truth, String stage, String claim, String finish) {
        this.truth = truth;
        this.stage = stage;
        this.claim = claim;
        this.finish = finish;
    }

    public String preset() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Works until no job can be claimed, and returns the key of each run. */
    List<String> work(TestDatabase database) {
        List<String> runs = new ArrayList<>();
        try (Handle worker = database.open()) {
            if (stage != null) {
                worker.execute(stage);
            }
            for (Optional<String> key = claim(worker); key.isPresent(); key = claim(worker)) {
                runs.add(key.get().replace("'", ""));
                worker.execute(finish.replace(":keys", key.get()));
            }
        }
        return runs;
    }

    private Optional<String> claim(Handle worker) {
        return worker.createQuery(claim).mapTo(String.class).findOne();
    }
}
