package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static weir.testing.Jobs.arrive;
import static weir.testing.Jobs.work;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.db.Database;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.demo.ControlledServer;
import weir.mapping.QueueConnection;
import weir.model.ChartSample;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.Verdict;
import weir.scan.QueryBudget;
import weir.testing.Link;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.TestServer;
import weir.testing.Watching;

/** In each fault Weir shows the last values with their age and a gap, never zero, and then recovers unaided. */
class FaultTest {
    private static final int QUEUED = 300;

    @AutoClose
    private final TestDatabase database = queue(TestDatabase.empty());

    private final Source reader = database.reader();

    private static TestDatabase queue(TestDatabase empty) {
        return empty.withParseJobs(1_000, QUEUED, Index.COMPOSITE);
    }

    @Test
    void aRestart() {
        try (ControlledServer server = TestServer.start(Map.of());
                TestDatabase own = queue(TestDatabase.on(server.superuser()));
                Watching weir = new Watching(own.reader())) {
            untilCharted(weir);
            server.stop();
            showsOutage(weir, "Nothing accepts connections");
            server.resume();
            recovers(weir, own);
        }
    }

    @Test
    void aLinkThatGoesSilent() throws IOException {
        try (Link link = new Link(reader);
                Watching weir = new Watching(link.source())) {
            untilCharted(weir);
            link.silence();
            int before = weir.snapshots().size();
            Snapshot silent = showsOutage(weir, "answer");
            assertThat(weir.snapshots().size() - before)
                    .as("snapshots keep coming")
                    .isGreaterThanOrEqualTo(
                            (int) silent.secondsSince(silent.reading().at()) - 1);
            link.restore();
            recovers(weir, database);
        }
    }

    @Test
    void aLinkThatDiesInsideAPollLeavesNoSnapshotHeld() throws IOException {
        try (Link link = new Link(reader);
                Watching weir = new Watching(link.source())) {
            untilCharted(weir);
            link.roundTrip(Duration.ofMillis(150));
            await().pollInterval(Duration.ofMillis(10))
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> sessions("backend_xmin IS NOT NULL") > 0);
            link.silence();

            await().atMost(Duration.ofSeconds(30)).until(() -> sessions("backend_xmin IS NOT NULL") == 0);
            showsOutage(weir, "answer");
        }
    }

    @Test
    void anExclusiveLock() {
        try (Watching weir = new Watching(reader);
                Handle migration = database.open()) {
            untilCharted(weir);
            migration.begin().execute("LOCK parse_jobs");
            showsOutage(weir, "holds a lock");
            for (int second = 0; second < 3; second++) {
                showsOutage(weir, "holds a lock");
                assertThat(sessions("true")).isEqualTo(1);
                assertThat(sessions("xact_start < now() - interval '2 s'")).isZero();
            }
            migration.commit();
            recovers(weir, database);
        }
    }

    @Test
    void aLockShowsEvenInAPollThatHasNoBudgetToCount() {
        database.execute("DROP INDEX parse_jobs_claim");
        try (SteppedWatch watch = new SteppedWatch(database);
                Handle migration = database.open()) {
            watch.counted();
            migration.begin().execute("LOCK parse_jobs");

            for (int poll = 0; poll < 4; poll++) {
                assertThatThrownBy(() -> watch.step(0)).hasMessageContaining("holds a lock");
            }
            migration.commit();
        }
    }

    @Test
    void aLockOnATableBesideTheJobsStopsNoCountAndLeavesNoOldAgeStanding() {
        try (TestDatabase pipeline = TestDatabase.empty().withPipeline();
                SteppedWatch watch = new SteppedWatch(pipeline);
                Handle migration = pipeline.open()) {
            assertThat(watch.counted().handoffAge()).isNotNull();
            migration.begin().execute("LOCK parse_pages, outbox");

            Reading locked = watch.poll();

            watch.assertRight(locked);
            assertThat(locked.handoffAge()).isNull();
            assertThat(locked.notes()).anyMatch(note -> note.startsWith("The outbox could not be read"));
            migration.commit();
            assertThat(watch.poll().handoffAge()).isNotNull();
        }
    }

    @Test
    void aSideReadingThatItsBudgetKeepsOldSaysSo() {
        try (Database connection = Database.open(reader)) {
            OptionalMeasure<String> outbox =
                    new OptionalMeasure<>("The outbox", QueryBudget.Work.OUTBOX, connection, new QueryBudget(() -> 0));

            await().atMost(Duration.ofSeconds(30)).pollInSameThread().until(() -> {
                outbox.refresh(transaction -> transaction
                        .query("SELECT 'read' FROM pg_sleep(0.2)")
                        .mapTo(String.class)
                        .one());
                return !outbox.notes().isEmpty();
            });

            assertThat(outbox.notes()).singleElement().asString().contains("slow to read");
            assertThat(outbox.refresh(_ -> "read again")).isEqualTo("read");
        }
    }

    @Test
    void connectingWaitsOutAMigration() throws InterruptedException {
        database.execute("ALTER TABLE parse_jobs ADD CHECK (state <> '')");
        List<Snapshot> meanwhile = new ArrayList<>();
        try (Handle migration = database.open()) {
            migration.begin().execute("LOCK parse_jobs");
            assertThatThrownBy(() -> Monitor.attach(Profile.of(reader), _ -> false))
                    .hasMessageContaining("holds a lock");

            try (QueueConnection connection = Monitor.attach(Profile.of(reader), snapshot -> {
                migration.commit();
                return meanwhile.add(snapshot);
            })) {
                assertThat(connection.queue().name()).isEqualTo("public.parse_jobs");
            }
        }
        assertThat(meanwhile)
                .singleElement()
                .extracting(Snapshot::problem)
                .asString()
                .contains("holds a lock");
    }

    @Test
    void aReadThatThisComputerHeldUpIsRunAgain() {
        AtomicInteger runs = new AtomicInteger();
        try (Database connection = Database.open(reader)) {
            long answer = connection.read(transaction -> {
                if (runs.incrementAndGet() == 1) {
                    transaction.query("SELECT 1").mapTo(Long.class).one();
                    await().atMost(Duration.ofSeconds(30)).until(() -> sessions("true") == 0);
                }
                return transaction.query("SELECT 7").mapTo(Long.class).one();
            });
            assertThat(answer).isEqualTo(7);
            assertThat(runs).hasValueGreaterThan(1);
        }
    }

    @Test
    void aSlowLinkStillCountsEverything() throws IOException {
        try (Link link = new Link(reader);
                SteppedWatch watch = new SteppedWatch(database, QueueConnection.open(Profile.of(link.source())))) {
            link.roundTrip(Duration.ofMillis(120));

            watch.assertRight(watch.counted());
        }
    }

    @Test
    void tooManyConnections() {
        refusedUntil("CONNECTION LIMIT 0", "no connection to spare", "CONNECTION LIMIT -1");
    }

    @Test
    void aChangedPassword() {
        refusedUntil("PASSWORD 'rotated'", "refused the password", "PASSWORD '" + reader.password() + "'");
    }

    private void refusedUntil(String fault, String problem, String cure) {
        try (Watching weir = new Watching(reader)) {
            untilCharted(weir);
            database.execute("ALTER ROLE " + reader.user() + " " + fault);
            database.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '" + reader.user() + "'");
            assertThat(showsOutage(weir, problem).problem()).doesNotContain(reader.password());
            database.execute("ALTER ROLE " + reader.user() + " " + cure);
            recovers(weir, database);
        }
    }

    @Test
    void aNeededColumnDroppedWhileWatching() {
        try (Watching weir = new Watching(reader)) {
            untilCharted(weir);
            database.execute("ALTER TABLE parse_jobs DROP lease_expires");
            showsOutage(weir, "has no column \"lease_expires\"");
            database.execute("ALTER TABLE parse_jobs ADD lease_expires timestamptz");
            recovers(weir, database);
        }
    }

    @Test
    void anOptionalColumnDroppedWhileWatching() {
        database.execute("ALTER TABLE parse_jobs ADD finished_at timestamptz");
        try (Watching weir = new Watching(reader)) {
            untilCharted(weir);
            database.execute("ALTER TABLE parse_jobs DROP finished_at");
            // The first may be of a poll that began before the migration.
            weir.untilLive();
            weir.untilLive();
            database.execute(arrive(7) + work(5, "done"));

            weir.until(snapshot -> assertThat(snapshot.reading().flow())
                    .extracting("arrived", "completed")
                    .containsExactly(7L, 5L));
        }
    }

    private static void untilCharted(Watching weir) {
        weir.until(snapshot -> assertThat(snapshot.timeline())
                .anyMatch(sample -> sample.queued() == QUEUED && !sample.reconstructed()));
    }

    private long sessions(String condition) {
        return database.count(
                "SELECT count(*) FROM pg_stat_activity WHERE usename = '" + reader.user() + "' AND " + condition);
    }

    private static Snapshot showsOutage(Watching weir, String problem) {
        Snapshot stale = weir.until(snapshot -> assertThat(snapshot.problem()).contains(problem));
        assertThat(stale.verdict()).isEqualTo(Verdict.NO_DATA);
        assertThat(stale.reading().counts().get(JobState.QUEUED).value()).isEqualTo(QUEUED);
        assertThat(stale.reading().counts().get(JobState.QUEUED).asOf()).isBefore(stale.at());
        assertThat(stale.timeline().getLast().queued()).isNaN();
        return stale;
    }

    private static void recovers(Watching weir, TestDatabase database) {
        database.execute(arrive(7) + work(5, "done"));
        Snapshot back = weir.until(snapshot -> {
            assertThat(snapshot.stale()).isFalse();
            assertThat(snapshot.reading().counts().get(JobState.DONE).value()).isEqualTo(1_000);
            assertThat(snapshot.reading().flow())
                    .extracting("arrived", "completed")
                    .containsExactly(7L, 5L);
        });
        List<Float> queued = back.timeline().stream()
                .filter(sample -> !sample.reconstructed())
                .map(ChartSample::queued)
                .toList();
        assertThat(queued)
                .containsSubsequence((float) QUEUED, Float.NaN, QUEUED + 2f)
                .doesNotContain(0f);
    }
}
