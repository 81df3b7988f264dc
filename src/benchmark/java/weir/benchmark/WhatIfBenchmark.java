package weir.benchmark;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.capacity.Replay;
import weir.capacity.ReviewQuestion;
import weir.capacity.ReviewReader;
import weir.capacity.Sizing;
import weir.demo.ScriptedService;
import weir.demo.TestWorkers;
import weir.history.History;
import weir.history.Recorder;
import weir.mapping.QueueConnection;
import weir.monitor.Monitor;
import weir.testing.TestDatabase;

/**
 * Checks the what-if against reality: records a burst with four real workers, predicts other fleets from that record
 * alone, and runs them. Measured times come from the table's own timestamps, not from the code under test.
 */
public final class WhatIfBenchmark {
    private record Phase(int seconds, double arrivals) {}

    private record Shape(String name, TestWorkers pace, double limit, int upload, List<Phase> phases) {}

    private record Run(CapacityReview review, double secondsToClear, double worstWait) {}

    private static final int RECORDED_WORKERS = 4;
    private static final double TRICKLE = 1;
    private static final int QUIET_SECONDS = 12;
    private static final List<Shape> SHAPES = List.of(
            new Shape("One upload of 1,200", TestWorkers.steady(Duration.ofMillis(333)), 18, 1200, List.of()),
            new Shape(
                    "Two waves, 900 in 30 s",
                    TestWorkers.steady(Duration.ofMillis(500)).withBatch(1),
                    12,
                    0,
                    List.of(new Phase(10, 50), new Phase(10, 4), new Phase(10, 36))));

    private WhatIfBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println(
                "| Burst | Workers | Limit | Predicted | Measured | Error | Longest wait, predicted | Measured |");
        for (Shape shape : SHAPES) {
            check(shape);
        }
        System.exit(0);
    }

    /** Workers mostly sleep, so the five runs go side by side, each on a database of its own. */
    private static void check(Shape shape) throws Exception {
        record Trial(int workers, Double limit, Future<Run> run) {}
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Trial> trials = new ArrayList<>();
            for (int workers : List.of(RECORDED_WORKERS, 8, 16)) {
                trials.add(new Trial(workers, null, threads.submit(() -> run(shape, workers, null))));
                if (workers != RECORDED_WORKERS) {
                    trials.add(new Trial(
                            workers, shape.limit(), threads.submit(() -> run(shape, workers, shape.limit()))));
                }
            }
            CapacityReview recorded = trials.getFirst().run().get().review();
            Burst burst = recorded.bursts().stream()
                    .max(Comparator.comparingDouble(Burst::size))
                    .orElseThrow();
            for (Trial trial : trials) {
                ReviewQuestion question = new ReviewQuestion(RECORDED_WORKERS, 60, 0, trial.limit(), null, 1, false);
                Replay.Outcome predicted = Sizing.of(recorded, question).replay(burst, trial.workers());
                Run real = trial.run().get();
                System.out.printf(
                        "| %s | %d | %s | %.1f s | %.1f s | %+.1f%% | %.1f s | %.1f s |%n",
                        shape.name(),
                        trial.workers(),
                        trial.limit() == null ? "none" : Math.round(trial.limit()) + "/s",
                        predicted.secondsToClear(),
                        real.secondsToClear(),
                        100 * (predicted.secondsToClear() / real.secondsToClear() - 1),
                        predicted.worstWait(),
                        real.worstWait());
            }
            System.out.printf(
                    "Recorded: %d burst of %.0f jobs, cleared in %.0f s; %.2f/s with %.1f running; %s workers by name%n",
                    recorded.burstsFound(),
                    burst.size(),
                    burst.secondsToClear(),
                    recorded.service().rate(),
                    recorded.service().running(),
                    recorded.workersNamed());
        }
    }

    private static Run run(Shape shape, int workers, Double limit) throws InterruptedException {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                QueueConnection connection = database.attachAsReader();
                History history = History.inMemory();
                ScriptedService service = ScriptedService.start(database.owner(), shape.pace())) {
            service.setCap(limit == null ? OptionalDouble.empty() : OptionalDouble.of(limit));
            service.setWorkers(workers);
            service.setArrivals(TRICKLE);
            Instant opened = Instant.now();
            Instant began;
            try (Recorder recorder = new Recorder(history);
                    Monitor _ = Monitor.start(connection, recorder::accept)) {
                Thread.sleep(Duration.ofSeconds(QUIET_SECONDS));
                began = Instant.now();
                if (shape.upload() > 0) {
                    service.upload(shape.upload());
                }
                for (Phase phase : shape.phases()) {
                    service.setArrivals(phase.arrivals());
                    Thread.sleep(Duration.ofSeconds(phase.seconds()));
                }
                service.setArrivals(TRICKLE);
                while (database.count("SELECT count(*) FROM parse_jobs WHERE state = 'queued'") > 0) {
                    Thread.sleep(500);
                }
                Thread.sleep(Duration.ofSeconds(QUIET_SECONDS));
            }
            CapacityReview review =
                    new ReviewReader(history).review(connection, opened, Instant.now(), ZoneOffset.UTC, List.of());
            // Workers that are idle look again each half second, so a job that waited longer stood in a backlog.
            long cleared = database.count("SELECT (1000 * extract(epoch FROM max(started_at)))::bigint FROM parse_jobs"
                    + " WHERE started_at - enqueued_at > interval '0.75 s'");
            long waited = database.count(
                    "SELECT (1000 * extract(epoch FROM max(started_at - enqueued_at)))::bigint FROM parse_jobs"
                            + " WHERE enqueued_at > '" + opened + "'");
            return new Run(review, (cleared - began.toEpochMilli()) / 1000.0, waited / 1000.0);
        }
    }
}
