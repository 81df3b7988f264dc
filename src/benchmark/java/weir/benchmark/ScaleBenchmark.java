package weir.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import weir.db.libpq.Source;
import weir.testing.Link;
import weir.testing.TestDatabase;

/**
 * What watching costs at the edges, each in turn, on the table of named queues with 300,000 finished rows. It prints a
 * Markdown table. Arguments pick the cases whose names contain them.
 */
public final class ScaleBenchmark {
    private static final int SECONDS = 20;

    /** Each queue has workers of its own, who take {@code batch} jobs at a time. */
    private record Case(String name, int queued, String change, int queues, int jobsPerSecond, int batch) {}

    private static final List<Case> CASES = List.of(
            new Case("1M unfinished jobs", 1_000_000, "", 3, 100, 1),
            new Case("2,000 queues", 10_000, "UPDATE tasks SET queue = 'q' || id % 2000", 2_000, 100, 1),
            new Case("50,000 tenants", 50_000, "UPDATE tasks SET tenant = 'tenant-' || id % 50000", 3, 100, 1),
            new Case("2,000 jobs a second", 10_000, "", 3, 2_000, 25),
            new Case("200 partitions", 10_000, """
                    ALTER TABLE tasks RENAME TO seed;
                    CREATE TABLE tasks (LIKE seed INCLUDING ALL) PARTITION BY RANGE (id);
                    DO $$ BEGIN FOR part IN 0..199 LOOP
                        EXECUTE format('CREATE TABLE part_%s PARTITION OF tasks FOR VALUES FROM (%s) TO (%s)',
                                       part, part * 1600, CASE WHEN part = 199 THEN 1e9 ELSE part * 1600 + 1600 END);
                    END LOOP; END $$;
                    INSERT INTO tasks SELECT * FROM seed;
                    DROP TABLE seed;
                    ALTER TABLE tasks ALTER id RESTART 320001""", 3, 100, 5),
            new Case("A round trip of 300 ms", 10_000, "", 3, 100, 1));

    private ScaleBenchmark() {}

    public static void main(String[] cases) throws IOException, InterruptedException {
        System.out.println("| Case | " + WatchCost.HEADER + "\n|---|" + WatchCost.RULE);
        try (BenchmarkServer server = new BenchmarkServer()) {
            for (Case each : CASES) {
                if (BenchmarkServer.isPicked(each.name(), cases)) {
                    run(server, each);
                }
            }
        }
    }

    private static void run(BenchmarkServer server, Case each) throws IOException, InterruptedException {
        try (TestDatabase database = server.tasks(300_000, each.queued(), 10_000)) {
            database.execute(each.change()).execute("VACUUM ANALYZE");
            String queue = each.queues() > 3
                    ? "'q' || :n % " + each.queues()
                    : "(ARRAY['ocr', 'extract', 'webhooks'])[1 + :n % 3]";
            Source role = database.reader();
            try (Link link = new Link(role);
                    SqlLoad _ = tasksLoad(database, queue, each.jobsPerSecond(), each.batch())) {
                link.roundTrip(Duration.ofMillis(300));
                WatchCost cost = WatchCost.of(
                        database, each.name().contains("round trip") ? link.source() : role, SECONDS, () -> 0);
                System.out.printf("| %s | %s%n", each.name(), cost.cells());
            }
        }
    }

    /** Uploads and workers as the table's own load scripts have them. {@code queue} is SQL that picks one by {@code :n}. */
    static SqlLoad tasksLoad(TestDatabase database, String queue, int jobsPerSecond, int batch) {
        return new SqlLoad(database.owner())
                .uploads((double) jobsPerSecond / batch, """
                        INSERT INTO tasks (queue, kind, tenant, payload)
                        SELECT %s, 'live', 'tenant-' || (:n + job) %% 47, '{"file": "live.pdf"}' FROM generate_series(1, %d) job""".formatted(queue, batch))
                .workers(
                        6,
                        (double) jobsPerSecond / batch,
                        """
                        WITH claimed AS (
                            UPDATE tasks SET status = 'running', attempts = attempts + 1, started_at = now(),
                                   locked_until = now() + interval '5 minutes', worker = 'worker-' || pg_backend_pid()
                            WHERE id = ANY (ARRAY(SELECT id FROM tasks WHERE queue = %s AND status = 'pending' AND run_at <= now()
                                                  ORDER BY priority DESC, run_at LIMIT %d FOR UPDATE SKIP LOCKED))
                            RETURNING id)
                        SELECT string_agg(id::text, ', ') FROM claimed""".formatted(queue, batch),
                        "UPDATE tasks SET status = 'succeeded', finished_at = now(), locked_until = NULL WHERE id IN (:keys)");
    }
}
