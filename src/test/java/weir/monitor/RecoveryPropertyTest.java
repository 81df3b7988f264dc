package weir.monitor;

import static org.assertj.core.api.Assertions.assertThatCode;
import static weir.testing.Jobs.arrive;
import static weir.testing.Jobs.claim;
import static weir.testing.Jobs.insert;
import static weir.testing.Jobs.move;
import static weir.testing.Jobs.requeue;
import static weir.testing.Jobs.work;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;

/** Whatever is done to the table, Weir's totals come to equal a plain count by themselves. */
class RecoveryPropertyTest {
    private static final int WEEKS = 4;

    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @ParameterizedTest
    @CsvSource({"1, COMPOSITE", "2, COMPOSITE", "3, COMPOSITE", "4, COMPOSITE", "5, PARTIAL", "6, NONE"})
    void totalsComeRightAfterAnySequenceOfChanges(long seed, Index index) {
        Random random = new Random(seed);
        createPartitionedByWeek(index);
        List<String> done = new ArrayList<>();
        try (SteppedWatch watch = new SteppedWatch(database)) {
            for (int round = 0; round < 12; round++) {
                for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
                    done.add(change(random));
                    database.execute(done.getLast());
                    for (int polls = random.nextInt(3); polls > 0; polls--) {
                        watch.step(1);
                    }
                }
                assertThatCode(watch::untilRight).as("after %s", done).doesNotThrowAnyException();
            }
        }
    }

    private static String change(Random random) {
        int jobs = 1 + random.nextInt(random.nextBoolean() ? 3 : 400);
        int days = random.nextInt(7 * WEEKS);
        int week = 1 + random.nextInt(WEEKS);
        return switch (random.nextInt(14)) {
            case 0 -> arrive(jobs) + claim(jobs / 2);
            case 1 -> work(jobs, "done") + move(jobs, "running", "state = 'failed'");
            case 2 ->
                "DELETE FROM parse_jobs WHERE state = 'done' AND enqueued_at < now() - interval '" + days + " days'";
            case 3 -> "DELETE FROM parse_jobs WHERE hashtext(id::text) % " + (jobs + 1) + " = 0";
            case 4 -> "TRUNCATE parse_jobs;" + history(5 * jobs);
            case 5 -> "DROP TABLE week_" + week + ";" + partition(week);
            case 6 -> requeue(jobs, "done");
            case 7 -> requeue(jobs, "failed") + work(jobs, "done");
            case 8 -> move(jobs, "done", "attempt = attempt + 1");
            case 9 -> move(jobs, "done", "state = 'queued', enqueued_at = now()");
            case 10 ->
                insert(jobs, random.nextBoolean() ? "done" : "queued", 1, "now() - interval '" + days + " days'");
            case 11 -> "SELECT pg_stat_reset()";
            case 12 -> "VACUUM FULL parse_jobs";
            default -> "BEGIN;" + arrive(jobs) + "DELETE FROM parse_jobs WHERE state = 'failed'; ROLLBACK";
        };
    }

    private void createPartitionedByWeek(Index index) {
        database.execute("""
                CREATE TABLE parse_jobs (
                    id uuid NOT NULL, document_id uuid NOT NULL, state text NOT NULL, attempt int NOT NULL,
                    lease_expires timestamptz, enqueued_at timestamptz NOT NULL
                ) PARTITION BY RANGE (enqueued_at);
                CREATE TABLE this_week PARTITION OF parse_jobs DEFAULT""");
        for (int week = 1; week <= WEEKS; week++) {
            database.execute(partition(week));
        }
        database.execute(index.sql).execute(history(12_000));
    }

    private static String partition(int week) {
        return "CREATE TABLE week_%d PARTITION OF parse_jobs FOR VALUES FROM (current_date - %d) TO (current_date - %d);"
                .formatted(week, 7 * week + 7, 7 * week);
    }

    private static String history(int jobs) {
        String spread = "now() - interval '1 hour' - n * interval '28 days' / ";
        return insert(jobs, "done", 1, spread + jobs) + insert(jobs / 20 + 1, "failed", 3, spread + (jobs / 20 + 1));
    }
}
