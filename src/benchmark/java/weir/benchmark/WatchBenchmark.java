package weir.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import weir.db.libpq.Source;
import weir.model.Count;
import weir.model.JobState;
import weir.model.Snapshot;
import weir.testing.Jobs;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.Traffic;
import weir.testing.Watching;

/** What watching costs the database, beside a plain count by state in the same run. It prints Markdown tables. */
public final class WatchBenchmark {
    private static final int QUEUED = 10_000;
    private static final int JOBS_PER_SECOND = 100;
    private static final int WEIRS = 10;

    private WatchBenchmark() {}

    public static void main(String[] args) throws InterruptedException {
        System.out.println(
                "| Table | Plain count | Time to unfinished counts | Time to all counts | Database time a second | Share of a plain count | Share of a core | Queued: age, exact | Done: age, exact |");
        System.out.println("|---|--:|--:|--:|--:|--:|--:|---|---|");
        try (BenchmarkServer server = new BenchmarkServer()) {
            for (int done : List.of(100_000, 1_000_000)) {
                try (TestDatabase database = server.parseJobs(done, QUEUED, Index.COMPOSITE)) {
                    watch("%,d rows".formatted(done), database, 20);
                }
            }
            try (TestDatabase database = server.parseJobs(10_000_000, QUEUED, Index.COMPOSITE)) {
                watch("10M rows", database, 60);
                List<String> crowd = crowd(
                        database,
                        List.of(
                                new Load("8 workers, 20 ms a job", 8, Duration.ofMillis(20)),
                                new Load("1 worker flat out", 1, Duration.ZERO)));
                database.execute("DROP INDEX parse_jobs_claim;" + Index.PARTIAL.sql)
                        .execute("VACUUM parse_jobs");
                watch("10M rows, partial index", database, 60);
                database.execute("DROP INDEX parse_jobs_claim");
                watch("10M rows, no index", database, 60);
                database.execute(Jobs.insert(1_000_000, "queued", 0, "now() - interval '3 hours' * (1 - n / 1e6)")
                                + Index.COMPOSITE.sql)
                        .execute("VACUUM ANALYZE parse_jobs");
                watch("10M rows, backlog of 1M", database, 60);
                System.out.println(
                        "\n| Load | Jobs a second, unwatched | With ten watches | Ratio |\n|---|--:|--:|--:|");
                crowd.forEach(System.out::println);
            }
        }
    }

    private static void watch(String name, TestDatabase database, int seconds) throws InterruptedException {
        double plain = BenchmarkServer.plainCountMillis(database);
        Source role = database.reader();
        // With no index each claim would scan the table, so that case has uploads alone.
        boolean claimable = database.count("SELECT count(*) FROM pg_indexes WHERE indexname = 'parse_jobs_claim'") > 0;
        long began = System.nanoTime();
        try (Traffic _ = Traffic.paced(database.owner(), JOBS_PER_SECOND, claimable ? JOBS_PER_SECOND : 0);
                Watching weir = new Watching(role)) {
            double live =
                    secondsUntil(weir, began, snapshot -> snapshot.reading().backlog() != null);
            double whole =
                    secondsUntil(weir, began, snapshot -> snapshot.reading().progress() == 1);
            Thread.sleep(Duration.ofSeconds(5));
            int skipped = weir.snapshots().size();
            double before = BenchmarkServer.databaseMillis(database, role);
            Thread.sleep(Duration.ofSeconds(seconds));
            double cost = (BenchmarkServer.databaseMillis(database, role) - before) / seconds;
            List<Snapshot> seen = weir.snapshots().stream().skip(skipped).toList();
            System.out.printf(
                    "| %s | %,.0f ms | %.1f s | %.1f s | %.1f ms | 1/%.0f | %.1f%% | %s | %s |%n",
                    name,
                    plain,
                    live,
                    whole,
                    cost,
                    plain / cost,
                    cost / 10,
                    quality(seen, JobState.QUEUED),
                    quality(seen, JobState.DONE));
        }
    }

    private static double secondsUntil(Watching weir, long began, Predicate<Snapshot> reached) {
        Predicate<Snapshot> read = snapshot -> snapshot.reading() != null && reached.test(snapshot);
        if (weir.snapshots().stream().noneMatch(read)) {
            weir.until(snapshot -> assertThat(snapshot).matches(read));
        }
        return (System.nanoTime() - began) / 1e9;
    }

    /** The oldest that a state's count was, and how often it was exact. */
    private static String quality(List<Snapshot> snapshots, JobState state) {
        double oldest = 0;
        int exact = 0;
        for (Snapshot snapshot : snapshots) {
            Count count = snapshot.reading().counts().get(state);
            oldest = Math.max(oldest, snapshot.secondsSince(count.asOf()));
            exact += count.exact() ? 1 : 0;
        }
        return "%.0f s, %d%%".formatted(oldest, 100 * exact / snapshots.size());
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
