package weir.benchmark;

import java.time.Duration;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import weir.jobs.JobFilter;
import weir.jobs.failures.FailureGroups;
import weir.jobs.list.JobList;
import weir.jobs.list.JobReader;
import weir.jobs.list.JobSort;
import weir.jobs.list.ListedJob;
import weir.jobs.search.JobSearch;
import weir.mapping.QueueConnection;
import weir.model.JobState;
import weir.scan.Progress;
import weir.testing.TestDatabase;

/** Searches and pages at ten million jobs, beside a plain OFFSET query. */
public final class BrowseBenchmark {
    private static final int ROWS = 10_000_000;
    private static final int PAGE = 200;
    private static final int RUNS = 21;

    private final TestDatabase database;
    private final QueueConnection connection;
    private final JobReader jobs;
    private double offsetMillis;

    private BrowseBenchmark(TestDatabase database, QueueConnection connection) {
        this.database = database;
        this.connection = connection;
        this.jobs = new JobReader(connection);
    }

    public static void main(String[] args) {
        try (BenchmarkServer server = new BenchmarkServer();
                TestDatabase database = server.parseJobs(ROWS, 10_000, TestDatabase.Index.COMPOSITE);
                QueueConnection connection = database.attachAsReader()) {
            new BrowseBenchmark(database, connection).run();
        }
        System.exit(0);
    }

    private void run() {
        try (Handle session = database.open()) {
            session.execute("SET max_parallel_workers_per_gather = 0; SET jit = off");
            offsetMillis = times(
                    3,
                    _ -> session.createQuery("""
                            SELECT * FROM parse_jobs WHERE state = 'done' ORDER BY enqueued_at DESC OFFSET :rows LIMIT :page""")
                            .bind("rows", ROWS / 2)
                            .bind("page", PAGE)
                            .mapToMap()
                            .list()
                            .size())[1];
        }
        System.out.printf("%-46s %8.1f ms%n", "OFFSET to the middle, one state", offsetMillis);

        JobList all = list(JobFilter.ALL);
        List<ListedJob> places = IntStream.range(0, RUNS)
                .mapToObj(run -> page(
                                list(JobFilter.ALL.withUntil(jobs.now().minus(Duration.ofHours(10 + 33L * run)))), null)
                        .getFirst())
                .toList();
        indexed(
                "Open the list, all states",
                _ -> page(list(JobFilter.ALL), null).size());
        indexed(
                "Next page, at depths across the table",
                run -> page(all, places.get(run)).size());
        indexed(
                "Previous page, at the same depths",
                run -> all.before(places.get(run), PAGE, Progress.NONE).size());
        indexed("Last page", _ -> all.before(null, PAGE, Progress.NONE).size());
        indexed(
                "Open the list of failed jobs",
                _ -> page(list(JobFilter.ALL.withStates(JobState.FAILED)), null).size());
        indexed(
                "Open the backlog",
                _ -> page(list(JobFilter.ALL.withBacklog(true)), null).size());
        List<String> keys = places.stream().map(place -> place.job().key()).toList();
        List<String> documents =
                places.stream().map(place -> place.job().document()).toList();
        indexed("Search by job id", run -> find(keys.get(run), Progress.NONE));

        stepped("Search by document id, no index", progress -> find(documents.get(RUNS / 2), progress));
        stepped(
                "Sort by attempt, no index",
                progress -> jobs.list(JobFilter.ALL, JobSort.ATTEMPT, true)
                        .after(null, 1000, progress, _ -> {})
                        .size());
        stepped("Group the failures", progress -> (int)
                FailureGroups.read(connection, JobFilter.ALL, progress, _ -> {}).stopped());

        database.execute("CREATE INDEX ON parse_jobs (document_id)");
        indexed("Search by document id, with the advised index", run -> find(documents.get(run), Progress.NONE));
    }

    private JobList list(JobFilter filter) {
        return jobs.list(filter, JobSort.ENQUEUED, true);
    }

    private static List<ListedJob> page(JobList list, ListedJob after) {
        return list.after(after, PAGE, Progress.NONE, _ -> {});
    }

    private int find(String text, Progress progress) {
        return JobSearch.find(connection, text, true, progress, _ -> {}).hits().size();
    }

    private void indexed(String name, IntFunction<Integer> work) {
        double[] millis = times(RUNS, work);
        double median = millis[RUNS / 2];
        System.out.printf(
                "%-46s %8.1f ms, slowest %6.1f ms, 1/%.0f of OFFSET%n",
                name, median, millis[RUNS - 1], offsetMillis / median);
    }

    private static void stepped(String name, ToIntFunction<Progress> work) {
        DoubleSummaryStatistics steps = new DoubleSummaryStatistics();
        double millis = times(
                1,
                _ -> work.applyAsInt(new Progress() {
                    @Override
                    public void at(double fraction) {}

                    @Override
                    public void spent(double step) {
                        steps.accept(step);
                    }

                    @Override
                    public boolean cancelled() {
                        return false;
                    }
                }))[0];
        System.out.printf(
                "%-46s %8.1f ms, %d steps, %.0f ms in the database, longest %.0f ms%n",
                name, millis, steps.getCount(), steps.getSum(), steps.getMax());
    }

    /** Sorted times of work that must find something. */
    private static double[] times(int runs, IntFunction<Integer> work) {
        double[] millis = new double[runs];
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            if (work.apply(run) == 0) {
                throw new IllegalStateException("Nothing was found");
            }
            millis[run] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis;
    }
}
