package weir.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import weir.db.libpq.Source;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.Traffic;
import weir.testing.Watching;

/** What watching costs the database, beside a plain count by state in the same run. It prints Markdown tables. Arguments pick cases: tasks, six, crowd, 100M. */
public final class WatchBenchmark {
    private static final int QUEUED = 10_000;
    private static final int JOBS_PER_SECOND = 100;
    private static final int WEIRS = 10;

    private WatchBenchmark() {}

    public static void main(String[] cases) throws IOException, InterruptedException {
        System.out.println("| Table | Plain count | Share of it a second | " + WatchCost.HEADER + "\n|---|--:|--:|"
                + WatchCost.RULE);
        try (BenchmarkServer server = new BenchmarkServer()) {
            if (BenchmarkServer.isPicked("tasks", cases)) {
                try (TestDatabase database = server.tasks(10_000_000, QUEUED, 150_000)) {
                    double plain = BenchmarkServer.plainCountMillis(database, "tasks", "status");
                    try (SqlLoad _ = ScaleBenchmark.tasksLoad(
                            database, "(ARRAY['ocr', 'extract', 'webhooks'])[1 + :n % 3]", JOBS_PER_SECOND, 1)) {
                        watch("Named queues, 10M rows", database, plain);
                    }
                }
            }
            if (BenchmarkServer.isPicked("six", cases)) {
                try (TestDatabase database = server.parseJobs(10_000_000, QUEUED, Index.COMPOSITE)) {
                    sixColumns("Six columns, 10M rows", database);
                    List<String> crowd = !BenchmarkServer.isPicked("crowd", cases)
                            ? List.of()
                            : crowd(
                                    database,
                                    List.of(
                                            new Load("8 workers, 20 ms a job", 8, Duration.ofMillis(20)),
                                            new Load("1 worker flat out", 1, Duration.ZERO)));
                    database.execute("DROP INDEX parse_jobs_claim;" + Index.PARTIAL.sql)
                            .execute("VACUUM parse_jobs");
                    sixColumns("The same, with a partial index", database);
                    System.out.println(
                            "\n| Load | Jobs a second, unwatched | With ten watches | Ratio |\n|---|--:|--:|--:|");
                    crowd.forEach(System.out::println);
                }
            }
            // Only when it is asked for: it takes 20 GB and half an hour.
            if (List.of(cases).contains("100M")) {
                try (TestDatabase database = server.parseJobs(100_000_000, QUEUED, Index.COMPOSITE)) {
                    sixColumns("Six columns, 100M rows", database);
                }
            }
        }
    }

    private static void sixColumns(String name, TestDatabase database) throws IOException, InterruptedException {
        double plain = BenchmarkServer.plainCountMillis(database, "parse_jobs", "state");
        try (Traffic _ = Traffic.paced(database.owner(), JOBS_PER_SECOND, JOBS_PER_SECOND)) {
            watch(name, database, plain);
        }
    }

    private static void watch(String name, TestDatabase database, double plain)
            throws IOException, InterruptedException {
        WatchCost cost = WatchCost.of(database, database.reader(), 60, () -> 0);
        System.out.printf("| %s | %,.0f ms | 1/%.0f | %s%n", name, plain, plain / cost.millisPerSecond(), cost.cells());
    }

    private record Load(String name, int workers, Duration perJob) {}

    /** Runs each load before, with and after the ten, so that a drift in the machine's speed cancels out. */
    private static List<String> crowd(TestDatabase database, List<Load> loads) throws InterruptedException {
        double[] before = throughputs(database, loads, 10);
        Source role = database.reader();
        List<Watching> weirs = new ArrayList<>();
        for (int i = 0; i < WEIRS; i++) {
            weirs.add(new Watching(role));
            weirs.getLast().untilLive();
        }
        double[] watched = throughputs(database, loads, 20);
        weirs.forEach(Watching::close);
        double[] after = throughputs(database, loads, 10);
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < loads.size(); i++) {
            double alone = (before[i] + after[i]) / 2;
            rows.add("| %s | %,.0f | %,.0f | %.3f |"
                    .formatted(loads.get(i).name(), alone, watched[i], watched[i] / alone));
        }
        return rows;
    }

    /** In spells of ten seconds after a VACUUM, since dead rows slow the workers as they pile up. */
    private static double[] throughputs(TestDatabase database, List<Load> loads, int seconds)
            throws InterruptedException {
        double[] perSecond = new double[loads.size()];
        for (int i = 0; i < loads.size(); i++) {
            for (int spell = 0; spell < seconds / 10; spell++) {
                database.execute("VACUUM (INDEX_CLEANUP ON) parse_jobs");
                try (Traffic traffic = new Traffic(database.owner())
                        .withWorkers(loads.get(i).workers(), loads.get(i).perJob())) {
                    Thread.sleep(Duration.ofSeconds(1));
                    long start = traffic.finished();
                    Thread.sleep(Duration.ofSeconds(10));
                    perSecond[i] += (double) (traffic.finished() - start) / seconds;
                }
            }
        }
        return perSecond;
    }
}
