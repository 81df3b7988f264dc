package weir.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.history.Backfill;
import weir.history.History;
import weir.mapping.QueueConnection;
import weir.testing.TestDatabase;

/** The rows are those that workers would leave who take the oldest job and half a second over each. */
class SurgesTest {
    private static final double RUN_SECONDS = 0.5;
    private static final String INSERT = """
            INSERT INTO tasks (queue, kind, tenant, status, attempts, created_at, run_at, started_at, finished_at, worker)
            SELECT 'ocr', 'scan', 'acme', 'succeeded', 1, to_timestamp(:zero + came), to_timestamp(:zero + came),
                   to_timestamp(:zero + began), to_timestamp(:zero + began + 0.5), 'worker-' || n % 4
            FROM unnest(:came, :began) WITH ORDINALITY AS job (came, began, n)""";

    @ParameterizedTest
    @CsvSource({"60.5, 0", "68, 0", "62, 4", "57, 6", "60, 10"})
    void aReconstructedUploadKeepsItsPlaceWithinAStep(double begins, double lasts) {
        double[] came = DoubleStream.concat(
                        IntStream.range(0, 300).asDoubleStream(),
                        IntStream.range(0, 600).mapToDouble(job -> begins + lasts * job / 600))
                .sorted()
                .toArray();
        long zero = Instant.now().getEpochSecond() / 10 * 10 - 320;
        try (TestDatabase database = TestDatabase.empty().withTasks(0, 0, 0);
                Handle session = database.open();
                History history = History.inMemory()) {
            session.createUpdate(INSERT)
                    .bind("zero", zero)
                    .bind("came", came)
                    .bind("began", starts(came, 4))
                    .execute();
            try (QueueConnection connection = database.attachAsReader()) {
                Instant from = Instant.ofEpochSecond(zero);
                new Backfill(history, connection).now(from, _ -> {});
                CapacityReview review =
                        new ReviewReader(history).review(connection, from, Instant.now(), ZoneOffset.UTC, List.of());

                for (int workers : List.of(4, 12)) {
                    double[] began = starts(came, workers);
                    double longest = IntStream.range(0, came.length)
                            .mapToDouble(job -> began[job] - came[job])
                            .max()
                            .orElseThrow();
                    assertThat(Sizing.of(review, ReviewQuestion.USUAL)
                                    .worst(workers)
                                    .seconds())
                            .isCloseTo(longest, withinPercentage(7));
                }
                assertThat(review.trace().total(TraceStep::arrived)).isCloseTo(came.length, withinPercentage(0.01));
                assertThat(review.trace().total(TraceStep::completed)).isCloseTo(came.length, withinPercentage(0.01));
            }
        }
    }

    private static double[] starts(double[] came, int workers) {
        double[] began = new double[came.length];
        for (int job = 0; job < came.length; job++) {
            began[job] = Math.max(came[job], job < workers ? 0 : began[job - workers] + RUN_SECONDS);
        }
        return began;
    }
}
