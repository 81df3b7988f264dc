package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import weir.mapping.QueueConnection;
import weir.model.ChartSample;
import weir.model.Count;
import weir.model.Finding;
import weir.model.Headline;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.monitor.line.Lines;
import weir.scan.QueryBudget;
import weir.testing.TestDatabase;

/** A watch that polls only when told, each poll standing for a second of its budget, so that tests set the order. */
public final class SteppedWatch implements AutoCloseable {
    private final TestDatabase database;
    private final QueueConnection connection;
    private final Poller watch;
    private final SnapshotBuilder snapshots = new SnapshotBuilder(() -> 0, InstantSource.system());
    private double seconds;
    private Snapshot snapshot;
    private List<ChartSample> past;

    public SteppedWatch(TestDatabase database) {
        this(database, database.attachAsReader());
    }

    SteppedWatch(TestDatabase database, QueueConnection connection) {
        this(database, connection, JobTracker.Limits.USUAL);
    }

    SteppedWatch(TestDatabase database, QueueConnection connection, JobTracker.Limits limits) {
        this.database = database;
        this.connection = connection;
        this.watch = new Poller(connection, new QueryBudget(() -> seconds), limits);
    }

    public Poller.Result step(double elapsed) {
        seconds += elapsed;
        Poller.Result result = watch.poll();
        snapshot = snapshots.next(result, Finding.USUAL_TARGET);
        past = result.past() == null ? past : result.past();
        return result;
    }

    Lines lines() {
        return watch.lines().orElseThrow();
    }

    Snapshot snapshot() {
        return snapshot;
    }

    /** Of the last poll. */
    Headline headline() {
        return Headline.of(snapshot, ZoneOffset.UTC);
    }

    /** Polls with all of the budget earned back, so that a busy machine changes nothing. */
    public Reading poll() {
        return step(60).reading();
    }

    /** Polls until the whole table has been counted once. */
    public Reading counted() {
        return until(reading -> assertThat(reading.progress()).isEqualTo(1));
    }

    /** The hour before the watch, once the whole table has been offered to it. */
    public List<ChartSample> past() {
        counted();
        return past;
    }

    public Reading until(Consumer<Reading> requirement) {
        Reading[] last = {null};
        await().atMost(Duration.ofSeconds(40))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .untilAsserted(() -> {
                    last[0] = step(1).reading();
                    requirement.accept(last[0]);
                });
        return last[0];
    }

    /** Polls until Weir's numbers are those of a plain count, and it calls them exact. */
    public Reading untilRight() {
        Map<String, Long> truth = plainCount();
        return until(reading -> {
            assertThat(cells(reading)).isEqualTo(truth);
            assertThat(reading.counts().values()).allMatch(Count::exact);
        });
    }

    /** Has Weir's session report the rows that it has read. */
    public void flushStatistics() {
        connection
                .database()
                .poll(transaction -> transaction
                        .query("SELECT pg_stat_force_next_flush()::text")
                        .mapTo(String.class)
                        .one());
    }

    public void assertRight(Reading reading) {
        assertThat(cells(reading)).isEqualTo(plainCount());
        for (JobState state : reading.states()) {
            assertThat(reading.counts().get(state).value())
                    .isEqualTo(reading.attempts().values().stream()
                            .mapToLong(byState -> byState.getOrDefault(state, 0L))
                            .sum());
        }
    }

    private Map<String, Long> plainCount() {
        Map<String, Long> cells = new TreeMap<>();
        database.rows("""
                SELECT CASE WHEN state::text IN ('queued', 'running', 'partial', 'done', 'failed', 'cancelled')
                            THEN state::text ELSE 'other' END || '/' || attempt AS cell, count(*) AS jobs
                FROM parse_jobs GROUP BY 1""").forEach(row -> cells.put((String) row.get("cell"), (Long) row.get("jobs")));
        return cells;
    }

    private static Map<String, Long> cells(Reading reading) {
        Map<String, Long> cells = new TreeMap<>();
        reading.attempts()
                .forEach((attempt, byState) ->
                        byState.forEach((state, jobs) -> cells.put(state.word() + "/" + attempt, jobs)));
        return cells;
    }

    @Override
    public void close() {
        connection.close();
    }
}
