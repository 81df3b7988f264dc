package weir.benchmark;

import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntBinaryOperator;
import org.jdbi.v3.core.Handle;
import weir.db.saved.Profile;
import weir.model.EpochSeconds;
import weir.monitor.line.Lines;
import weir.monitor.line.Outlook;
import weir.service.QueueService;
import weir.store.AppFolders;
import weir.testing.TestDatabase;

/**
 * Holds predicted start times against the real ones, with workers that claim from the table of tasks. Nothing is told to
 * Weir: it detects the table and its order. Give the numbers of some runs to make only those.
 */
public final class LineBenchmark {
    /**
     * One run.
     *
     * @param backlog SQL for the jobs that are there at the start
     * @param arrival SQL for a job that arrives, at random times, {@code arrivals} times a second
     * @param claim the index of the {@link #CLAIMS claim} that a worker tries at its nth try
     */
    private record Run(
            String name,
            String backlog,
            String arrival,
            double arrivals,
            double failing,
            int batch,
            IntBinaryOperator claim) {}

    private record Prediction(String job, double at, Double startsIn) {}

    private static final int WORKERS = 6;
    private static final Duration WARM_UP = Duration.ofSeconds(15);
    private static final double MIN_SECONDS_AWAY = 20;
    private static final int JOBS_ASKED = 10;
    private static final String IN_ORDER = "ORDER BY priority DESC, run_at";
    private static final List<String> CLAIMS =
            List.of("AND queue = 'a' " + IN_ORDER, "AND queue = 'b' " + IN_ORDER, IN_ORDER, "ORDER BY random()");
    private static final String SUCCEED = "UPDATE tasks SET status = 'succeeded', finished_at = now() WHERE id = ?";
    private static final String BACK_OFF =
            "UPDATE tasks SET status = 'pending', last_error = 'Busy', run_at = now() + interval '8 s' WHERE id = ?";
    private static final String AGO = "now() - interval '1 ms' * (5000 - n)";
    private static final String ONE = add(1, "'a'", "'quick'", "0", "now()");
    private static final String URGENT = add(1, "'a'", "'quick'", "9", "now()");

    private static final List<Run> RUNS = List.of(
            new Run("First in, first out", add(1500, "'a'", "'quick'", "0", AGO), ONE, 4, 0, 1, (_, _) -> 0),
            new Run(
                    "One upload with one time, claimed five at once",
                    add(1500, "'a'", "'quick'", "0", "now()"),
                    ONE,
                    1,
                    0,
                    5,
                    (_, _) -> 0),
            new Run(
                    "Three priorities, and urgent arrivals",
                    add(1100, "'a'", "'quick'", "n % 3", AGO),
                    URGENT,
                    4,
                    0,
                    1,
                    (_, _) -> 0),
            new Run(
                    "Urgent jobs fall due, and 15% back off",
                    add(900, "'a'", "'quick'", "n % 2", AGO) + ";"
                            + add(400, "'a'", "'quick'", "5", "now() + interval '30 s' + interval '0.1 s' * n"),
                    ONE,
                    1,
                    0.15,
                    1,
                    (_, _) -> 0),
            new Run(
                    "Slow jobs rise from 10% to 60%",
                    add(
                            950,
                            "'a'",
                            "CASE WHEN random() < CASE WHEN n < 600 THEN 0.1 ELSE 0.6 END THEN 'slow' ELSE 'quick' END",
                            "0",
                            AGO),
                    ONE,
                    1,
                    0,
                    1,
                    (_, _) -> 0),
            new Run(
                    "Two queues with their own workers",
                    add(1000, "'a'", "'quick'", "0", AGO) + ";" + add(140, "'b'", "'slow'", "0", AGO),
                    ONE,
                    1,
                    0,
                    1,
                    (worker, _) -> worker < 4 ? 0 : 1),
            new Run(
                    "Two queues, one claim for both",
                    add(
                            1500,
                            "CASE WHEN random() < CASE WHEN n < 700 THEN 0.9 ELSE 0.1 END THEN 'a' ELSE 'b' END",
                            "'quick'",
                            "0",
                            AGO),
                    ONE,
                    1,
                    0,
                    1,
                    (_, _) -> 2),
            new Run(
                    "Two queues in turn, and one runs dry",
                    add(1100, "'a'", "'quick'", "0", AGO) + ";" + add(350, "'b'", "'quick'", "0", "now()"),
                    ONE,
                    1,
                    0,
                    1,
                    (worker, round) -> (worker + round) % 2),
            new Run("Workers ignore the order", add(1500, "'a'", "'quick'", "0", AGO), ONE, 0.1, 0, 1, (_, _) -> 3));

    private final Run run;
    private final Map<String, ConcurrentSkipListSet<Double>> starts = new ConcurrentHashMap<>();
    private volatile boolean working = true;

    private LineBenchmark(Run run) {
        this.run = run;
    }

    private static String claimSql(String choice, int batch) {
        return """
            UPDATE tasks SET status = 'running', attempts = attempts + 1, started_at = now(), worker = ?,
                locked_until = now() + interval '5 minutes'
            WHERE id = ANY (ARRAY(SELECT id FROM tasks WHERE status = 'pending' AND run_at <= now() %s LIMIT %d FOR UPDATE SKIP LOCKED))
            RETURNING id, kind, date_part('epoch', now()) AS at""".formatted(choice, batch);
    }

    private static String add(int jobs, String queue, String kind, String priority, String due) {
        return "INSERT INTO tasks (queue, kind, tenant, priority, run_at) SELECT %s, %s, 'acme', %s, %s FROM generate_series(1, %d) n"
                .formatted(queue, kind, priority, due, jobs);
    }

    public static void main(String[] chosen) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<String>> rows = new ArrayList<>();
        for (Run run : RUNS) {
            if (chosen.length == 0 || List.of(chosen).contains(String.valueOf(RUNS.indexOf(run) + 1))) {
                rows.add(threads.submit(() -> new LineBenchmark(run).measure(threads)));
            }
        }
        System.out.println("| Run | Asked | Given a time | Within 15% | Median error | 90th percentile |");
        for (Future<String> row : rows) {
            System.out.println(row.get());
        }
        System.exit(0);
    }

    private String measure(ExecutorService threads) throws Exception {
        List<Prediction> predictions = new ArrayList<>();
        try (TestDatabase database = TestDatabase.empty().withTasks(600, 0, 100).execute(run.backlog());
                QueueService queue = QueueService.openToRead(
                        AppFolders.in(Files.createTempDirectory("weir-line")), Profile.of(database.reader()));
                Handle session = database.open()) {
            for (int worker = 0; worker < WORKERS; worker++) {
                int number = worker;
                var _ = threads.submit(() -> work(database, number));
            }
            var _ = threads.submit(() -> arrive(database));
            queue.watcher().listen(_ -> {});
            Thread.sleep(WARM_UP);
            List<String> first = waiting(session);
            for (List<String> left = new ArrayList<>(first);
                    !left.isEmpty();
                    left.retainAll(Set.copyOf(waiting(session)))) {
                List<String> asked = new ArrayList<>(left);
                Collections.shuffle(asked);
                Optional<Lines> lines = queue.watcher().lines();
                for (String job : asked.subList(0, Math.min(JOBS_ASKED, asked.size()))) {
                    lines.flatMap(now -> now.of(Set.of(job))).ifPresent(outlook -> note(job, outlook, predictions));
                }
                Thread.sleep(2000);
            }
        } finally {
            working = false;
        }
        return row(predictions);
    }

    private static List<String> waiting(Handle session) {
        return session.select(
                        "SELECT id::text FROM tasks WHERE status = 'pending' AND run_at < now() + interval '1 hour'")
                .mapTo(String.class)
                .list();
    }

    private static void note(String job, Outlook outlook, List<Prediction> predictions) {
        predictions.add(new Prediction(job, EpochSeconds.seconds(outlook.at()), outlook.startsIn()));
    }

    /** A prediction counts if the predicted start or the real one is far enough away. */
    private String row(List<Prediction> predictions) {
        List<Double> errors = new ArrayList<>();
        int asked = 0;
        for (Prediction prediction : predictions) {
            Double start = starts.getOrDefault(prediction.job(), new ConcurrentSkipListSet<>())
                    .higher(prediction.at());
            Double predicted = prediction.startsIn();
            double real = start == null ? 0 : start - prediction.at();
            if (start != null && Math.max(real, predicted == null ? 0 : predicted) > MIN_SECONDS_AWAY) {
                asked++;
                if (predicted != null) {
                    errors.add(Math.abs(predicted - real) / real);
                }
            }
        }
        errors.sort(null);
        return errors.isEmpty()
                ? "| %s | %d | 0%% | | | |".formatted(run.name(), asked)
                : "| %s | %d | %.0f%% | %.0f%% | %.1f%% | %.1f%% |"
                        .formatted(
                                run.name(),
                                asked,
                                100.0 * errors.size() / asked,
                                100.0
                                        * errors.stream()
                                                .filter(error -> error <= 0.15)
                                                .count()
                                        / errors.size(),
                                100 * errors.get(errors.size() / 2),
                                100 * errors.get(errors.size() * 9 / 10));
    }

    private Void arrive(TestDatabase database) throws InterruptedException {
        Random random = new Random();
        try (Handle session = database.open()) {
            for (long due = System.nanoTime(); working; ) {
                due += Math.round(1e9 * random.nextExponential() / run.arrivals());
                Thread.sleep(Duration.ofNanos(due - System.nanoTime()));
                session.execute(run.arrival());
            }
        }
        return null;
    }

    /** A quick job takes 0.2 to 0.6 s, and a slow one four times as long. */
    private Void work(TestDatabase database, int number) throws InterruptedException {
        Random random = new Random();
        try (Handle session = database.open()) {
            for (int round = 0; working; round++) {
                String claim = claimSql(CLAIMS.get(run.claim().applyAsInt(number, round)), run.batch());
                List<Map<String, Object>> jobs =
                        session.select(claim, "worker-" + number).mapToMap().list();
                jobs.forEach(job -> starts.computeIfAbsent(job.get("id").toString(), _ -> new ConcurrentSkipListSet<>())
                        .add((Double) job.get("at")));
                Thread.sleep(jobs.isEmpty() ? 10 : 0);
                for (Map<String, Object> job : jobs) {
                    Thread.sleep(random.nextInt(200, 600) * ("slow".equals(job.get("kind")) ? 4L : 1L));
                    session.execute(random.nextDouble() < run.failing() ? BACK_OFF : SUCCEED, job.get("id"));
                }
            }
        }
        return null;
    }
}
