package weir.benchmark;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.DoubleAccumulator;
import org.jdbi.v3.core.Handle;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.capacity.Replay;
import weir.capacity.ReviewQuestion;
import weir.capacity.ReviewReader;
import weir.capacity.Sizing;
import weir.history.Backfill;
import weir.history.History;
import weir.history.Recorder;
import weir.mapping.QueueConnection;
import weir.monitor.Monitor;
import weir.testing.TestDatabase;

/**
 * Checks the what-if on the table of tasks, with two kinds of job, back-off and abandoned rows. It predicts other fleets
 * from a run with four workers, once as it was watched and once as it is reconstructed.
 */
public final class MixedWhatIfBenchmark {
    private record Run(CapacityReview watched, CapacityReview reconstructed, double secondsToClear, double worstWait) {}

    private static final List<Integer> FLEETS = List.of(4, 8, 12);
    private static final Duration QUIET = Duration.ofSeconds(40);
    private static final String ADD =
            "INSERT INTO tasks (queue, kind, tenant) SELECT 'ocr', CASE WHEN random() < 0.2 THEN 'slow' ELSE 'quick' END, 'acme' FROM generate_series(1, %d)";
    private static final String ABANDON = """
            INSERT INTO tasks (queue, kind, tenant, status, attempts, created_at, run_at, started_at, locked_until, worker)
            SELECT 'ocr', 'slow', 'acme', 'running', 1, at, at, at, at + interval '1 minute', 'gone'
            FROM generate_series(1, 20), (SELECT now() - interval '2 days' AS at) clock""";
    private static final String CLAIM = """
            UPDATE tasks SET status = 'running', attempts = attempts + 1, started_at = now(), worker = ?,
                locked_until = now() + interval '1 minute'
            WHERE id = (SELECT id FROM tasks WHERE status = 'pending' AND queue = 'ocr' AND run_at <= now()
                        ORDER BY priority DESC, run_at LIMIT 1 FOR UPDATE SKIP LOCKED)
            RETURNING id, kind, date_part('epoch', now() - run_at) AS waited""";
    private static final String SUCCEED =
            "UPDATE tasks SET status = 'succeeded', finished_at = now(), locked_until = NULL WHERE id = ?";
    private static final String BACK_OFF =
            "UPDATE tasks SET status = 'pending', locked_until = NULL, last_error = 'Timed out',"
                    + " run_at = now() + attempts * interval '3 s' WHERE id = ?";

    private final AtomicBoolean working = new AtomicBoolean(true);
    private final DoubleAccumulator worstWait = new DoubleAccumulator(Math::max, 0);
    private final DoubleAccumulator lastLateStart = new DoubleAccumulator(Math::max, 0);

    private MixedWhatIfBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<Run>> runs = new ArrayList<>();
            FLEETS.forEach(workers -> runs.add(threads.submit(() -> new MixedWhatIfBenchmark().run(workers, threads))));
            Run recorded = runs.getFirst().get();
            System.out.println(
                    "| Record | Workers | Clears, predicted | Measured | Longest wait, predicted | Measured |");
            for (CapacityReview review : List.of(recorded.watched(), recorded.reconstructed())) {
                Burst burst = review.bursts().stream()
                        .max(Comparator.comparingDouble(Burst::size))
                        .orElseThrow();
                for (int index = 0; index < FLEETS.size(); index++) {
                    Replay.Outcome predicted =
                            Sizing.of(review, ReviewQuestion.USUAL).replay(burst, FLEETS.get(index));
                    Run real = runs.get(index).get();
                    System.out.printf(
                            "| %s | %d | %.1f s | %.1f s | %.1f s | %.1f s |%n",
                            burst.origin(),
                            FLEETS.get(index),
                            predicted.secondsToClear(),
                            real.secondsToClear(),
                            predicted.worstWait(),
                            real.worstWait());
                }
                System.out.printf(
                        "%.2f/s with %.1f running; %s workers by name; %d passed over%n",
                        review.service().rate(),
                        review.service().running(),
                        review.workersNamed(),
                        review.passedOver());
            }
        }
        System.exit(0);
    }

    private Run run(int workers, ExecutorService threads) throws InterruptedException {
        try (TestDatabase database = TestDatabase.empty().withTasks(600, 0, 100).execute(ABANDON);
                QueueConnection connection = database.attachAsReader();
                History watched = History.inMemory();
                History reconstructed = History.inMemory();
                Handle producer = database.open()) {
            for (int worker = 0; worker < workers; worker++) {
                int number = worker;
                var _ = threads.submit(() -> work(database, number));
            }
            Instant opened = Instant.now();
            Instant began;
            try (Recorder recorder = new Recorder(watched);
                    Monitor _ = Monitor.start(connection, recorder::accept)) {
                trickle(producer, opened.plus(QUIET));
                began = Instant.now();
                producer.execute(ADD.formatted(900));
                trickle(producer, began.plusSeconds(100).plus(QUIET));
            } finally {
                working.set(false);
            }
            Instant now = Instant.now();
            new Backfill(reconstructed, connection).now(opened, _ -> {});
            return new Run(
                    new ReviewReader(watched).review(connection, opened, now, ZoneOffset.UTC, List.of()),
                    new ReviewReader(reconstructed).review(connection, opened, now, ZoneOffset.UTC, List.of()),
                    (lastLateStart.get() - (double) began.toEpochMilli()) / 1000,
                    worstWait.get());
        }
    }

    private static void trickle(Handle producer, Instant until) throws InterruptedException {
        while (Instant.now().isBefore(until)) {
            producer.execute(ADD.formatted(1));
            Thread.sleep(500);
        }
    }

    /** A slow job takes a second and a quick one a tenth. One attempt in ten fails. */
    private Void work(TestDatabase database, int number) throws InterruptedException {
        Random random = new Random(number);
        try (Handle handle = database.open()) {
            while (working.get()) {
                Map<String, Object> job = handle.select(CLAIM, "ocr-" + number)
                        .mapToMap()
                        .findOne()
                        .orElse(null);
                if (job == null) {
                    Thread.sleep(300);
                    continue;
                }
                double waited = (Double) job.get("waited");
                worstWait.accumulate(waited);
                lastLateStart.accumulate(waited > 1 ? (double) System.currentTimeMillis() : 0);
                Thread.sleep("slow".equals(job.get("kind")) ? 1000 : 100);
                handle.execute(random.nextInt(10) == 0 ? BACK_OFF : SUCCEED, job.get("id"));
            }
        }
        return null;
    }
}
