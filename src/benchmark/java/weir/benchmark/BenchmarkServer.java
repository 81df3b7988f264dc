package weir.benchmark;

import java.util.Arrays;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import weir.db.libpq.Source;
import weir.demo.ControlledServer;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

/** A server with room in memory for ten million jobs, which accounts for each role's database time. */
public final class BenchmarkServer implements AutoCloseable {
    private final ControlledServer server = TestServer.start(Map.of(
            "shared_buffers", "2GB",
            "maintenance_work_mem", "512MB",
            "max_wal_size", "8GB",
            "wal_level", "minimal",
            "max_wal_senders", "0",
            "pg_stat_statements.track_planning", "on"));

    /** Loads the six-column table, which takes about a minute for ten million rows. */
    public TestDatabase parseJobs(int done, int queued, TestDatabase.Index index) {
        return TestDatabase.on(server.superuser())
                .withParseJobs(done, queued, index)
                .execute("CREATE EXTENSION pg_stat_statements")
                .execute("CHECKPOINT");
    }

    /** Loads the table of named queues, kinds, priorities and reminders. */
    public TestDatabase tasks(int done, int queued, int scheduled) {
        return empty().withTasks(done, queued, scheduled).execute("CHECKPOINT");
    }

    public TestDatabase empty() {
        return TestDatabase.on(server.superuser()).execute("CREATE EXTENSION pg_stat_statements");
    }

    /** The planning and execution time of everything that a role has run. */
    public static double databaseMillis(TestDatabase database, Source role) {
        return database.count(
                        "SELECT coalesce(sum(total_plan_time + total_exec_time) * 1000, 0)::bigint FROM pg_stat_statements WHERE userid = '"
                                + role.user() + "'::regrole")
                / 1000.0;
    }

    /** The median database time of five plain counts by state, on one core and a warm cache. */
    public static double plainCountMillis(TestDatabase database, String table, String state) {
        Source role = database.reader();
        double[] millis = new double[5];
        try (Handle session = Jdbi.open(() -> TestDatabase.connect(role))) {
            session.execute("SET max_parallel_workers_per_gather = 0; SET jit = off");
            for (int run = -1; run < millis.length; run++) {
                double before = databaseMillis(database, role);
                session.createQuery("SELECT " + state + ", count(*) FROM " + table + " GROUP BY 1")
                        .mapToMap()
                        .list();
                millis[Math.max(0, run)] = databaseMillis(database, role) - before;
            }
        }
        Arrays.sort(millis);
        return millis[millis.length / 2];
    }

    /** Whether a benchmark's arguments ask for that case. With none, they ask for all. */
    public static boolean isPicked(String name, String[] cases) {
        return cases.length == 0 || Arrays.stream(cases).anyMatch(name::contains);
    }

    @Override
    public void close() {
        server.close();
    }
}
