package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weir.model.JobState.DONE;
import static weir.model.JobState.OTHER;
import static weir.model.JobState.QUEUED;
import static weir.model.JobState.SCHEDULED;
import static weir.testing.Jobs.arrive;
import static weir.testing.Jobs.claim;
import static weir.testing.Jobs.insert;
import static weir.testing.Jobs.move;
import static weir.testing.Jobs.requeue;
import static weir.testing.Jobs.work;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import weir.model.Backlog;
import weir.model.ChartSample;
import weir.model.Reading;
import weir.model.TenantBacklogs;
import weir.monitor.backfill.RecentPast;
import weir.testing.ShiftedClock;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;

/** What each number means, on each index choice. */
class CountingTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @AutoClose
    private SteppedWatch watch;

    private Reading watch(int done, int queued, Index index) {
        watch = new SteppedWatch(database.withParseJobs(done, queued, index));
        return watch.counted();
    }

    private Reading after(String sql) {
        database.execute(sql);
        return watch.poll();
    }

    @ParameterizedTest
    @EnumSource
    void countsEqualAPlainCount(Index index) {
        Reading reading = watch(60_000, 1_000, index);

        watch.assertRight(reading);
        Backlog backlog = reading.backlog();
        assertThat(backlog.size().value()).isEqualTo(1_005);
        assertThat(backlog.expiredLeases()).isEqualTo(5);
        Map<String, Object> truth =
                database.rows("""
                SELECT max(wait) AS oldest, percentile_disc(0.95) WITHIN GROUP (ORDER BY wait) AS p95,
                       percentile_disc(0.5) WITHIN GROUP (ORDER BY wait) AS p50
                FROM (SELECT date_part('epoch', '%s' - coalesce(lease_expires, enqueued_at)) AS wait FROM parse_jobs
                      WHERE state = 'queued' OR lease_expires < now()) backlog""".formatted(backlog.size().asOf())).getFirst();
        assertThat(backlog.waits().oldest()).isCloseTo((Double) truth.get("oldest"), within(0.01));
        assertThat(backlog.waits().p95()).isCloseTo((Double) truth.get("p95"), within(1.0));
        assertThat(backlog.waits().p50()).isCloseTo((Double) truth.get("p50"), within(1.0));
    }

    @ParameterizedTest
    @EnumSource
    void seesJobsThatComeAndGoBetweenTwoPolls(Index index) {
        watch(500, 0, index);

        Reading reading = after(arrive(30) + work(20, "done") + work(3, "failed") + claim(2));

        watch.assertRight(reading);
        assertThat(reading.flow())
                .extracting("arrived", "completed", "totalsExact")
                .containsExactly(30L, 23L, true);
    }

    @ParameterizedTest
    @EnumSource
    void aBulkRetryIsNoArrivalAndHidesNoCompletion(Index index) {
        watch(0, 0, index);
        after(insert(100, "queued", 0, "now()") + work(50, "done"));

        // The hardest case: rows leave the very cell that others finish into, in the same instant of enqueue time.
        Reading reading = after(
                work(10, "done")
                        + "UPDATE parse_jobs SET state = 'queued' WHERE id IN (SELECT id FROM parse_jobs WHERE state = 'done' AND xmin::text != pg_current_xact_id()::text)");

        watch.assertRight(reading);
        assertThat(reading.flow()).extracting("arrived", "completed").containsExactly(100L, 60L);
    }

    @ParameterizedTest
    @EnumSource
    void neitherAPurgeNorAWorkersOwnRetryIsACompletion(Index index) {
        watch(2_000, 50, index);
        after(claim(10));

        database.execute("DELETE FROM parse_jobs WHERE enqueued_at < now() - interval '25 days';"
                + requeue(50, "running") + work(7, "done"));

        assertThat(watch.untilRight().flow()).extracting("arrived", "completed").containsExactly(0L, 7L);
    }

    @Test
    void touchingFinishedRowsCompletesNothingAgain() {
        watch(0, 0, Index.COMPOSITE);
        after(arrive(40) + work(20, "done"));

        Reading reading = after("UPDATE parse_jobs SET lease_expires = NULL WHERE state = 'done';" + claim(10));

        assertThat(reading.flow().completed()).isEqualTo(20);
    }

    @ParameterizedTest
    @EnumSource
    void aRetriedOldFailureWaitsFromWhenItWasSeen(Index index) {
        database.withParseJobs(1_000, 0, index).execute("DELETE FROM parse_jobs WHERE state = 'running'");
        watch = new SteppedWatch(database);
        watch.counted();

        Reading reading = after(requeue(1, "failed"));

        assertThat(reading.flow().arrived()).isZero();
        assertThat(reading.backlog().waits().oldest()).isLessThan(1);
        assertThat(reading.backlog().oldestAge()).isGreaterThan(20 * 86_400);
    }

    @Test
    void theWaitOfAJobRetriedBeforeTheWatchIsALowerBound() {
        watch = new SteppedWatch(
                database.withParseJobs(1_000, 0, Index.COMPOSITE).execute(requeue(1, "failed")));

        assertThat(watch.counted().backlog().waitsAreLowerBounds()).isTrue();
        assertThat(after(work(1, "done")).backlog().waitsAreLowerBounds()).isFalse();
    }

    @Test
    void findsARowThatCommitsLongAfterItsTime() {
        watch(5_000, 0, Index.COMPOSITE);
        try (Handle upload = database.open()) {
            upload.begin().execute(insert(3, "queued", 0, "now() - interval '10 minutes'"));
            watch.poll();
            upload.commit();
        }
        database.execute(work(3, "done"));

        watch.untilRight();
        watch.until(reading ->
                assertThat(reading.flow()).extracting("arrived", "completed").containsExactly(3L, 3L));
    }

    @ParameterizedTest
    @EnumSource
    void noRowGoesUncounted(Index index) {
        watch(3_000, 10, index);

        database.execute(move(4, "done", "state = 'on ''hold'''") + move(2, "queued", "state = 'cancelled'"));
        Reading reading = watch.untilRight();
        assertThat(reading.otherValues()).isEqualTo(Map.of("on 'hold'", 4L));

        database.execute("ALTER TABLE parse_jobs ALTER state DROP NOT NULL, ALTER enqueued_at DROP NOT NULL;"
                + move(1, "failed", "state = NULL") + move(1, "done", "enqueued_at = NULL")
                + move(1, "queued", "enqueued_at = NULL") + move(1, "queued", "enqueued_at = 'infinity'"));
        assertThat(watch.untilRight().counts().get(OTHER).value()).isEqualTo(5);
    }

    @Test
    void servesAnEnumStateAndAReadyTime() {
        database.withParseJobs(500, 20, Index.NONE)
                .execute(
                        """
                CREATE TYPE job_state AS ENUM ('queued', 'running', 'partial', 'done', 'failed');
                ALTER TABLE parse_jobs ALTER state TYPE job_state USING state::job_state, ADD ready_at timestamptz;
                """ + Index.COMPOSITE.sql + ";" + move(8, "queued", "ready_at = now() + interval '1 hour'")
                                + "UPDATE parse_jobs SET enqueued_at = now() - interval '2 hours', ready_at = now() - interval '1 hour' WHERE id = md5('burst-job20')::uuid");
        watch = new SteppedWatch(database);

        Reading reading = watch.counted();

        assertThat(reading.counts().get(SCHEDULED).value()).isEqualTo(8);
        assertThat(reading.counts().get(QUEUED).value()).isEqualTo(12);
        assertThat(reading.counts().get(DONE).value()).isEqualTo(498);
        assertThat(reading.backlog().waits().oldest()).isBetween(3600.0, 3660.0);
    }

    @Test
    void readsTheOutboxAndTheTenantsOfThePipeline() {
        watch = new SteppedWatch(database.withPipeline());

        Reading reading = watch.counted();

        watch.assertRight(reading);
        assertThat(reading.unpublished().size().value()).isEqualTo(1);
        assertThat(reading.handoffAge()).isBetween(90.0, 150.0);
        assertThat(reading.tenants().top()).containsExactly(new TenantBacklogs.Share("tenant-0", 2));
    }

    @Test
    void reconstructsTheLastHourFromTimestamps() {
        // A job each second for half an hour: each waits 20 s and runs 10 s. One more, days old, finished a while ago.
        database.withPipeline().execute("""
                TRUNCATE parse_jobs CASCADE;
                INSERT INTO parse_jobs (id, document_id, state, attempt, enqueued_at, started_at, finished_at)
                SELECT gen_random_uuid(), md5('doc1')::uuid, 'done', 1, at, at + interval '20 s', at + interval '30 s'
                FROM generate_series(now() - interval '40 minutes', now() - interval '10 minutes', interval '1 s') at
                UNION ALL
                SELECT gen_random_uuid(), md5('doc1')::uuid, 'done', 2, now() - interval '3 days', now() - interval '301 s', now() - interval '300 s'""");
        watch = new SteppedWatch(database);

        List<ChartSample> past = watch.past();

        ChartSample busy = past.get(past.size() - 20 * 12);
        assertThat(busy.reconstructed()).isTrue();
        assertThat(List.of(busy.arrivals(), busy.completions(), busy.queued(), busy.running()))
                .containsExactly(1f, 1f, 20f, 10f);
        assertThat(busy.oldestWait()).isCloseTo(20, within(5f));
        assertThat(past.stream().mapToDouble(ChartSample::completions).sum() * RecentPast.STEP_SECONDS)
                .isCloseTo(1802, within(0.1));
        assertThat(past).allMatch(sample -> sample.oldestWait() < 30);
    }

    @Test
    void leavesUnknownWhatSixColumnsCannotTellOfThePast() {
        watch = new SteppedWatch(database.withParseJobs(100, 1_200, Index.COMPOSITE));

        List<ChartSample> past = watch.past();

        assertThat(past.get(past.size() - 12).arrivals()).isCloseTo(10, within(0.2f));
        assertThat(past).allMatch(sample -> Float.isNaN(sample.completions()) && Float.isNaN(sample.queued()));
    }

    @Test
    void aPollReadsWhatMovesAndNotTheTable() {
        watch(100_000, 200, Index.COMPOSITE);
        database.execute(arrive(50) + work(50, "done"));
        String read =
                "SELECT seq_tup_read + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes) FROM pg_stat_user_tables";
        long before = rowsReadByWeir(read);

        // No time passes, or a faster machine would fit more of the routine recount into its budget.
        for (int poll = 0; poll < 10; poll++) {
            watch.step(0);
        }

        assertThat(rowsReadByWeir(read) - before).as("rows read in ten polls").isBetween(2_000L, 60_000L);
    }

    private long rowsReadByWeir(String counter) {
        watch.flushStatistics();
        return database.count(counter);
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPOSITE", "PARTIAL"})
    void seesAChangeInTheMiddleOfTheBacklogAtOnce(Index index) {
        watch(1_000, 20_000, index);
        watch.assertRight(after(arrive(70) + work(3_000, "done")));

        Reading reading = after("UPDATE parse_jobs SET attempt = 1 WHERE id = md5('burst-job12000')::uuid");

        watch.assertRight(reading);
        assertThat(reading.counts().get(QUEUED).exact()).isTrue();
    }

    @Test
    void seesAJobInTheMiddleOfTheBacklogFallDue() {
        database.withParseJobs(100, 20_000, Index.COMPOSITE)
                .execute(
                        "ALTER TABLE parse_jobs ADD ready_at timestamptz;"
                                + "UPDATE parse_jobs SET ready_at = now() + interval '1 hour' WHERE id = md5('burst-job12000')::uuid");
        ShiftedClock clock = new ShiftedClock(database);
        watch = new SteppedWatch(database);
        assertThat(watch.counted().counts().get(SCHEDULED).value()).isEqualTo(1);

        clock.jump(Duration.ofHours(2));

        assertThat(watch.poll().counts().get(SCHEDULED).value()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"400000, 2000, check them all", "4000, 100000, follow them all"})
    void followsTheHeadOfAHugeBacklogAndSaysThatItIsClose(int maxJobs, int maxChecked, String note) {
        database.withParseJobs(1_000, 10_000, Index.COMPOSITE);
        watch = new SteppedWatch(database, database.attachAsReader(), new JobTracker.Limits(maxJobs, maxChecked, 8));
        watch.counted();

        Reading reading = after(arrive(70) + work(100, "done"));
        watch.assertRight(reading);
        assertThat(reading.counts().get(QUEUED).exact()).isFalse();
        assertThat(reading.blindSpot()).contains(note);
        assertThat(reading.backlog().waits().oldest()).isBetween(110.0, 170.0);
        assertThat(reading.flow())
                .extracting("arrived", "completed", "totalsExact")
                .containsExactly(70L, 100L, false);

        // Once there is room, it is exact again.
        database.execute(move(9_000, "queued", "state = 'cancelled'"));
        assertThat(watch.until(watch::assertRight).flow().completed()).isEqualTo(100);
        database.execute("DELETE FROM parse_jobs WHERE state = 'cancelled'");
        watch.untilRight();
    }

    @Test
    void infersRatesFromCountersWhereOnlyTheClaimIndexExists() {
        database.withParseJobs(0, 100, Index.PARTIAL)
                .execute("ALTER TABLE parse_jobs SET (fillfactor = 10);"
                        + insert(45_000, "done", 1, "now() - interval '1 day'"));
        watch = new SteppedWatch(database);
        watch.counted();
        watch.poll();

        database.execute(arrive(500) + work(550, "done") + requeue(20, "done"));

        Reading reading = watch.until(each ->
                assertThat(each.flow()).extracting("arrived", "completed").containsExactly(500L, 550L));
        assertThat(reading.flow().totalsExact()).isFalse();
        watch.until(each -> assertThat(each.counts().get(QUEUED))
                .extracting("value", "exact")
                .containsExactly(70L, true));

        // Waiting jobs that someone deletes are lost work, not good news.
        for (int poll = 0; poll < 12; poll++) {
            watch.poll();
        }
        database.execute("DELETE FROM parse_jobs WHERE state = 'queued'");
        watch.poll();
        assertThat(watch.poll().flow().completed()).isEqualTo(550);
    }
}
