package weir.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import weir.contract.NodeScript;
import weir.contract.PlayedLibrary;
import weir.db.libpq.Source;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/**
 * What watching costs on each preset's table, with a million jobs where the library keeps them. It needs {@code npm ci
 * --prefix src/test/node}, and prints a Markdown table. Arguments pick the cases whose names contain them.
 */
public final class LibraryBenchmark {
    private static final int SECONDS = 20;

    private static final String PG_BOSS_JOBS = """
            INSERT INTO pgboss.job (name, policy, data, state, created_on, start_after, started_on, completed_on)
            SELECT 'queue-' || n % 20, 'standard', jsonb_build_object('file', n),
                   CASE WHEN n % 200 = 7 THEN 'failed' ELSE 'completed' END::pgboss.job_state, at, at, at, at + interval '0.5 s'
            FROM generate_series(1, 970000) n, LATERAL (SELECT now() - interval '10 hours' * (1.01 - n / 970000.0) AS at) moment;
            INSERT INTO pgboss.job (name, policy, data, created_on, start_after)
            SELECT 'queue-' || n % 20, 'standard', jsonb_build_object('file', n), at, at + CASE WHEN n <= 20000 THEN interval '1 day' ELSE '0' END
            FROM generate_series(1, 30000) n, LATERAL (SELECT now() - interval '6 minutes' * (1 - n / 30000.0) AS at) moment""";

    /** A library whose workers are played by SQL. The seed's {@code :done} is true of its first 990,000 rows. */
    record Played(String preset, String seed, String upload, String claim, String finish) {
        Played(PlayedLibrary library, String seed, String upload) {
            this(library.preset(), seed, upload, library.claim, library.finish);
        }
    }

    private static final List<Played> PLAYED = List.of(
            new Played(
                    "river",
                    """
                    INSERT INTO river_job (state, attempt, created_at, scheduled_at, attempted_at, finalized_at)
                    SELECT CASE WHEN :done THEN 'completed' ELSE 'available' END::river_job_state, (:done)::int, at, at,
                           CASE WHEN :done THEN at END, CASE WHEN :done THEN at END FROM :million""",
                    "INSERT INTO river_job DEFAULT VALUES",
                    """
                    UPDATE river_job SET state = 'running', attempt = attempt + 1, attempted_at = now() WHERE id = (SELECT id FROM river_job
                    WHERE state = 'available' AND queue = 'default' ORDER BY priority, scheduled_at, id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id""",
                    "UPDATE river_job SET state = 'completed', finalized_at = now() WHERE id = :keys"),
            new Played(
                    "oban",
                    """
                    INSERT INTO oban_jobs (state, attempt, inserted_at, scheduled_at, attempted_at, completed_at)
                    SELECT CASE WHEN :done THEN 'completed' ELSE 'available' END::oban_job_state, (:done)::int, utc, utc,
                           CASE WHEN :done THEN utc END, CASE WHEN :done THEN utc END FROM :million, timezone('UTC', at) utc""",
                    "INSERT INTO oban_jobs DEFAULT VALUES",
                    """
                    UPDATE oban_jobs SET state = 'executing', attempt = attempt + 1, attempted_at = timezone('UTC', now()) WHERE id = (SELECT id FROM oban_jobs
                    WHERE state = 'available' AND queue = 'default' ORDER BY priority, scheduled_at, id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id""",
                    "UPDATE oban_jobs SET state = 'completed', completed_at = timezone('UTC', now()) WHERE id = :keys"),
            new Played(
                    "graphile-worker",
                    """
                    CREATE INDEX ON graphile_worker._private_jobs (run_at) WHERE locked_at IS NULL AND attempts < max_attempts;
                    INSERT INTO graphile_worker._private_jobs (task_id, created_at, run_at)
                    SELECT 1, at, CASE WHEN :done THEN now() + n * interval '1 s' + interval '1 day' ELSE at END FROM :million""",
                    "INSERT INTO graphile_worker._private_jobs (task_id) VALUES (1)",
                    """
                    UPDATE graphile_worker._private_jobs SET locked_at = now(), attempts = attempts + 1 WHERE id = (SELECT id FROM graphile_worker._private_jobs
                    WHERE locked_at IS NULL AND attempts < max_attempts AND run_at <= now() ORDER BY run_at LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id""",
                    "DELETE FROM graphile_worker._private_jobs WHERE id = :keys"),
            new Played(
                    "db-scheduler",
                    """
                    INSERT INTO scheduled_tasks (task_name, task_instance, execution_time)
                    SELECT 'emails', n, CASE WHEN :done THEN now() + n * interval '1 s' + interval '1 day' ELSE at END FROM :million""",
                    "INSERT INTO scheduled_tasks (task_name, task_instance, execution_time) VALUES ('emails', gen_random_uuid(), now())",
                    """
                    UPDATE scheduled_tasks SET picked = true, last_heartbeat = now() WHERE (task_name, task_instance) = (SELECT task_name, task_instance
                    FROM scheduled_tasks WHERE NOT picked AND execution_time <= now() ORDER BY execution_time LIMIT 1 FOR UPDATE SKIP LOCKED)
                    RETURNING quote_literal(task_name) || ', ' || quote_literal(task_instance)""",
                    "DELETE FROM scheduled_tasks WHERE (task_name, task_instance) = (:keys)"),
            new Played(
                    "delayed-job",
                    """
                    INSERT INTO delayed_jobs (created_at, run_at)
                    SELECT utc, CASE WHEN :done THEN utc + n * interval '1 s' + interval '1 day' ELSE utc END FROM :million, timezone('UTC', at) utc""",
                    "INSERT INTO delayed_jobs DEFAULT VALUES",
                    """
                    UPDATE delayed_jobs SET locked_at = timezone('UTC', now()) WHERE id = (SELECT id FROM delayed_jobs
                    WHERE run_at <= timezone('UTC', now()) AND locked_at IS NULL ORDER BY priority, run_at LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id""",
                    "DELETE FROM delayed_jobs WHERE id = :keys"),
            new Played(
                    "symfony-messenger",
                    """
                    INSERT INTO messenger_messages (created_at, available_at)
                    SELECT utc, CASE WHEN :done THEN utc + n * interval '1 s' + interval '1 day' ELSE utc END FROM :million, timezone('UTC', at) utc""",
                    "INSERT INTO messenger_messages DEFAULT VALUES",
                    """
                    UPDATE messenger_messages SET delivered_at = timezone('UTC', now()) WHERE id = (SELECT id FROM messenger_messages WHERE queue_name = 'default'
                    AND available_at <= timezone('UTC', now()) AND delivered_at IS NULL ORDER BY available_at LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id""",
                    "DELETE FROM messenger_messages WHERE id = :keys"),
            new Played(PlayedLibrary.PROCRASTINATE, """
                    SET session_replication_role = replica;
                    INSERT INTO procrastinate_jobs (status, attempts)
                    SELECT CASE WHEN :done THEN 'succeeded' ELSE 'todo' END::procrastinate_job_status, (:done)::int FROM :million;
                    INSERT INTO procrastinate_events (job_id, type, at) SELECT n + 17, type, at FROM :million,
                    unnest(CASE WHEN :done THEN '{deferred, started, succeeded}' ELSE '{deferred}' END::text[]) type""", "INSERT INTO procrastinate_jobs DEFAULT VALUES"),
            new Played(
                    PlayedLibrary.QUE,
                    "INSERT INTO que_jobs (run_at, finished_at) SELECT at, CASE WHEN :done THEN at END FROM :million",
                    "INSERT INTO que_jobs DEFAULT VALUES"),
            new Played(
                    PlayedLibrary.DJANGO_TASKS, """
                    INSERT INTO django_tasks_database_dbtaskresult (status, worker_ids, enqueued_at, started_at, finished_at)
                    SELECT CASE WHEN :done THEN 'SUCCESSFUL' ELSE 'READY' END, CASE WHEN :done THEN '["w"]' ELSE '[]' END::jsonb, at,
                           CASE WHEN :done THEN at END, CASE WHEN :done THEN at END FROM :million""", "INSERT INTO django_tasks_database_dbtaskresult DEFAULT VALUES"),
            new Played(PlayedLibrary.PGMQ, """
                    INSERT INTO pgmq.a_emails (msg_id, read_ct, enqueued_at, vt, archived_at) SELECT n - 2000000, 1, at, at, at FROM :million WHERE :done;
                    INSERT INTO pgmq.q_emails (enqueued_at, vt) SELECT at, at FROM :million WHERE NOT :done""", "INSERT INTO pgmq.q_emails (vt) VALUES (now())"),
            new Played(
                    "kestra",
                    "INSERT INTO queues (type, consumer_worker, updated) SELECT 'io.kestra.core.runners.WorkerJob', :done, at FROM :million",
                    "INSERT INTO queues (type) VALUES ('io.kestra.core.runners.WorkerJob')",
                    """
                    UPDATE queues SET consumer_worker = true WHERE "offset" = (SELECT "offset" FROM queues WHERE NOT consumer_worker
                    AND type = 'io.kestra.core.runners.WorkerJob' ORDER BY 1 LIMIT 1 FOR UPDATE SKIP LOCKED)""",
                    null));

    private LibraryBenchmark() {}

    public static void main(String[] cases) throws IOException, InterruptedException {
        System.out.println(
                "| Library | Its own monitor, a second | " + WatchCost.HEADER + "\n|---|--:|" + WatchCost.RULE);
        try (BenchmarkServer server = new BenchmarkServer()) {
            for (String library : List.of("pg-boss-12", "pg-boss-12.34", "pg-boss-11", "pg-boss-10")) {
                if (BenchmarkServer.isPicked(library, cases)) {
                    pgBoss(server, library);
                }
            }
            for (Played library : Stream.concat(PLAYED.stream(), WatchedLibraries.PLAYED.stream())
                    .toList()) {
                if (BenchmarkServer.isPicked(library.preset(), cases)) {
                    played(server, library);
                }
            }
        }
    }

    private static void pgBoss(BenchmarkServer server, String library) throws IOException, InterruptedException {
        try (TestDatabase database = server.empty()) {
            Source monitor = database.role(database.owner().user());
            boolean compared = library.equals("pg-boss-12");
            try (NodeScript workers =
                    new NodeScript("pg-boss-load.mjs", library, database, compared ? TestDatabase.url(monitor) : "")) {
                database.execute(PG_BOSS_JOBS).execute("VACUUM ANALYZE");
                workers.cue();
                WatchCost cost = WatchCost.of(
                        database,
                        Presets.reader(database),
                        SECONDS,
                        () -> BenchmarkServer.databaseMillis(database, monitor));
                System.out.printf(
                        "| %s | %s | %s%n",
                        library, compared ? "%.1f ms".formatted(cost.otherMillisPerSecond()) : "", cost.cells());
            }
        }
    }

    private static void played(BenchmarkServer server, Played library) throws IOException, InterruptedException {
        String million =
                "generate_series(1, 1000000) n, LATERAL (SELECT now() - (1000000 - n) * interval '10 ms' AS at) moment";
        try (TestDatabase database = server.empty().execute(TestDatabase.fixture(library.preset()))) {
            database.execute(library.seed().replace(":million", million).replace(":done", "n <= 990000"))
                    .execute("VACUUM ANALYZE");
            // Graphile Worker shows its table to its owner alone.
            Source role = library.preset().startsWith("graphile")
                    ? database.role(database.owner().user())
                    : Presets.reader(database);
            try (SqlLoad _ = new SqlLoad(database.owner())
                    .uploads(100, library.upload())
                    .workers(4, 100, library.claim(), library.finish())) {
                System.out.printf(
                        "| %s | | %s%n",
                        library.preset(),
                        WatchCost.of(database, role, SECONDS, () -> 0).cells());
            }
        }
    }
}
