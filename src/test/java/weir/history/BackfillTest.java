package weir.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.demo.SimulatedHistory;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.monitor.Monitor;
import weir.scan.QueryBudget;
import weir.testing.TestDatabase;

class BackfillTest {
    private final Instant now = Instant.now();
    /** The backlog lasts across the edge between the fill's first two stretches. */
    private final Instant burst =
            now.minus(Duration.ofDays(1)).minusSeconds(400).truncatedTo(ChronoUnit.MINUTES);

    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @AutoClose
    private final History history = History.inMemory();

    private List<String> fill(Duration back) {
        try (QueueConnection connection = database.attachAsReader()) {
            return new Backfill(history, connection).now(now.minus(back), _ -> {});
        }
    }

    private HistoryBucket all() {
        return HistoryBucket.merge(burst, 86_400, history.read(Instant.EPOCH, now.plusSeconds(600), Resolution.HOUR));
    }

    /** 6,000 jobs arrive in 100 s and are taken at 6 a second. The oldest job is 30 hours old. */
    private void loadBurst() {
        database.withPipeline().execute("""
                TRUNCATE parse_jobs CASCADE;
                INSERT INTO parse_jobs (id, document_id, state, attempt, enqueued_at, started_at, finished_at)
                SELECT gen_random_uuid(), md5(CASE WHEN n %% 4 = 0 THEN 'doc1' ELSE 'doc2' END)::uuid,
                       CASE WHEN n %% 100 = 0 THEN 'failed' ELSE 'done' END, 1,
                       at + n * interval '1 s' / 60, at + n * interval '1 s' / 6, at + n * interval '1 s' / 6 + interval '2 s'
                FROM generate_series(0, 5999) n, CAST('%s' AS timestamptz) at
                UNION ALL
                SELECT gen_random_uuid(), md5('doc3')::uuid, 'done', 3, now() - interval '30 h', now() - interval '29 h', now() - interval '29 h';
                ANALYZE""".formatted(burst));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void reconstructsABurst(boolean indexed) {
        loadBurst();
        database.execute(indexed ? "" : "DROP INDEX parse_jobs_state_enqueued_at_idx");

        // A short first review must not keep a longer one from looking further back.
        fill(Duration.ofHours(3));
        assertThat(fill(Duration.ofDays(7))).isEmpty();

        HistoryBucket all = all();
        assertThat(all.origins()).containsExactly(HistoryOrigin.RECONSTRUCTED);
        assertThat(all.total(Measure.ARRIVALS)).isCloseTo(6001, within(0.1));
        assertThat(all.total(Measure.COMPLETIONS)).isCloseTo(6001, within(0.1));
        assertThat(all.total(Measure.FAILURES)).isCloseTo(60, within(0.1));
        assertThat(all.total(Measure.EXTRA_ATTEMPTS)).isCloseTo(2, within(0.1));
        assertThat(all.peak(Measure.ARRIVALS)).isCloseTo(60, within(0.2));
        assertThat(all.peak(Measure.BACKLOG)).isCloseTo(5400, within(2.0));
        assertThat(all.peak(Measure.OLDEST_WAIT)).isCloseTo(900, within(10.0));
        assertThat(all.total(Measure.BACKLOG)).isCloseTo(6000 * 450, within(30_000.0));
        // Before the oldest row, the table cannot tell a quiet time from a purged one.
        assertThat(all.covered()).isCloseTo(30 * 3600, within(60.0));
        DimensionShares tenants = history.shares(Dimension.TENANT, burst, burst.plusSeconds(1000));
        assertThat(tenants.top().getFirst().name()).isEqualTo("tenant-2");
        assertThat(tenants.fraction(tenants.top().getFirst())).isCloseTo(0.75, within(0.01));
    }

    @Test
    void goesOnFromWhatIsStoredAndLeavesThatAlone() {
        loadBurst();
        history.add(HistoryTest.steady(burst, 6, 1));
        fill(Duration.ofHours(3));
        database.execute("UPDATE parse_jobs SET enqueued_at = now() - interval '150 minutes' WHERE state = 'failed'");

        fill(Duration.ofDays(2));
        fill(Duration.ofDays(2));

        // The watched minute's 60 stand for 3,600 rows, and the 24 other failed rows moved into stored time.
        assertThat(all().total(Measure.ARRIVALS)).isCloseTo(60 + 2400 - 24 + 1, within(0.1));
    }

    @Test
    void aStepThatIsRunAgainCountsItsRowsOnce() {
        // A step's second query meets a conflict once. The lock remembers that, since it outlives the rollback.
        database.withPipeline().execute("""
                DROP INDEX parse_jobs_state_enqueued_at_idx;
                CREATE VIEW conflicts AS SELECT FROM pg_locks
                WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database());
                CREATE FUNCTION conflict_once() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
                    IF current_query() LIKE '%AS waited%' AND NOT EXISTS (TABLE conflicts) THEN
                        PERFORM pg_advisory_lock(1);
                        RAISE serialization_failure;
                    END IF;
                    RETURN true;
                END $$;
                ALTER TABLE parse_jobs ENABLE ROW LEVEL SECURITY;
                CREATE POLICY reads ON parse_jobs USING (conflict_once())""");
        try (QueueConnection connection = database.attachAsReader()) {
            new Backfill(history, connection).now(now.minus(Duration.ofDays(2)), _ -> {});

            assertThat(database.count("SELECT count(*) FROM conflicts")).isOne();
        }
        assertThat(all().total(Measure.ARRIVALS)).isCloseTo(5, within(0.1));
    }

    @Test
    void unaskedItWaitsUntilThePollsHaveLeftSomethingOfTheBudget() {
        database.withPipeline();
        // Each look at this clock moves it a minute, and the polls have overdrawn the budget by 1,000 seconds.
        AtomicLong seconds = new AtomicLong();
        AtomicLong stride = new AtomicLong();
        QueryBudget budget = new QueryBudget(() -> seconds.addAndGet(stride.get()));
        budget.charge(QueryBudget.Work.SPARE, 50_000);
        try (QueueConnection connection = database.attachAsReader()) {
            // Someone waits for this one, so it ends though the clock stands still.
            new Backfill(history, connection, budget).now(now.minusSeconds(600), _ -> {});

            stride.set(60);
            AtomicLong firstReadAt = new AtomicLong();
            new Backfill(history, connection, budget)
                    .fill(
                            now.minusSeconds(1200),
                            () -> BackfillPace.UNASKED,
                            _ -> firstReadAt.compareAndSet(0, seconds.get()));

            assertThat(firstReadAt).hasValueGreaterThan(1000);
        }
    }

    @Test
    void aTableWithNoFinishTimeGivesArrivalsOnly() {
        database.withParseJobs(7200, 0, TestDatabase.Index.COMPOSITE);

        assertThat(fill(Duration.ofHours(11))).singleElement().asString().contains("no finish time", "arrivals only");

        assertThat(all().total(Measure.ARRIVALS)).isCloseTo(100 + 45, within(2.0));
        assertThat(all().knows(Measure.COMPLETIONS) || all().knows(Measure.BACKLOG))
                .isFalse();
    }

    @Test
    void theDemosPastHasABurstOnEachWeekdayAndAPlateau() {
        Instant saturday = Instant.parse("2027-01-02T12:00:00Z");
        SimulatedHistory.simulate(history, saturday, ZoneId.of("Europe/Berlin"));

        List<HistoryBucket> hours = history.read(saturday.minus(Duration.ofDays(20)), saturday, Resolution.HOUR);
        assertThat(hours).allMatch(hour -> hour.origins().contains(HistoryOrigin.SIMULATED));
        assertThat(hours).filteredOn(hour -> hour.peak(Measure.ARRIVALS) > 30).hasSize(10);
        assertThat(hours)
                .filteredOn(hour -> hour.peak(Measure.RUNNING) > 45)
                .hasSizeGreaterThan(1)
                .allMatch(hour -> Math.abs(hour.peak(Measure.COMPLETIONS) - 41) < 2);
    }

    @Test
    void aCancelledJobIsRemovedAndNotCompleted() {
        loadBurst();
        database.execute("UPDATE parse_jobs SET state = 'cancelled', started_at = NULL WHERE state = 'failed'");
        fill(Duration.ofDays(2));
        assertThat(all().total(Measure.COMPLETIONS)).isCloseTo(5941, within(0.1));
        assertThat(all().total(Measure.REMOVALS)).isCloseTo(60, within(0.1));
        assertThat(all().knows(Measure.FAILED_ATTEMPTS) || all().knows(Measure.RETURNS))
                .isFalse();
    }

    @Test
    void jobsThatArriveJustBeforeOrAfterAWatchAreOnRecordOnce() {
        loadBurst();
        Instant step = now.minusSeconds(600).truncatedTo(ChronoUnit.MINUTES);
        // The watch lasts from 4.5 s to 23.25 s, and sees 700 jobs arrive.
        List<HistoryBucket> watched = LongStream.rangeClosed(4, 23)
                .mapToObj(second -> HistoryBucket.at(step.plusSeconds(second), 1, HistoryOrigin.WATCHED)
                        .covering(second == 4 ? 0.5 : second == 23 ? 0.25 : 1)
                        .with(Measure.ARRIVALS, second == 9 ? 700 : 0)
                        .build())
                .toList();
        history.write(tables -> tables.add(Resolution.SECOND, watched));
        database.execute("""
                INSERT INTO parse_jobs (id, document_id, state, attempt, enqueued_at)
                SELECT gen_random_uuid(), md5('doc1')::uuid, 'queued', 0, CAST('%s' AS timestamptz) + at * interval '1 s'
                FROM (VALUES (4.4, 6000), (4.6, 700), (23.3, 50)) burst (at, jobs), generate_series(1, jobs)""".formatted(step));
        fill(Duration.ofHours(1));
        fill(Duration.ofHours(1));
        HistoryBucket minute =
                history.read(step, step.plusSeconds(60), Resolution.MINUTE).getFirst();
        assertThat(minute.total(Measure.ARRIVALS)).isCloseTo(6750, within(0.1));
        assertThat(minute.covered()).isCloseTo(60, within(0.01));
        HistoryBucket afterTheWatch = history.read(step.plusSeconds(29), step.plusSeconds(30), Resolution.SECOND)
                .getFirst();
        assertThat(afterTheWatch.waitPercentile(0.5))
                .as("of the 6,000, at 25.6 s")
                .isBetween(22.0, 28.0);
    }

    @Test
    void jobsThatArriveASecondBeforeWeirStartsAreAllOnRecord(@TempDir Path folder) {
        loadBurst();
        database.execute("""
                INSERT INTO parse_jobs (id, document_id, state, attempt, enqueued_at)
                SELECT gen_random_uuid(), md5('doc1')::uuid, 'queued', 0, now() FROM generate_series(1, 6000)""");
        try (QueueConnection connection = database.attachAsReader();
                Recording recording = new Recording(History.at(folder.resolve("queue.db")), connection);
                Monitor _ = Monitor.start(connection, recording::accept)) {
            recording.setAwaited(true);
            await().atMost(Duration.ofSeconds(40))
                    .untilAsserted(() -> assertThat(HistoryBucket.merge(
                                            now,
                                            600,
                                            recording
                                                    .history()
                                                    .read(
                                                            now.minusSeconds(60),
                                                            now.plusSeconds(600),
                                                            Resolution.MINUTE))
                                    .total(Measure.ARRIVALS))
                            .isCloseTo(6000, within(0.1)));
        }
    }
}
