package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Jobs.insert;
import static weir.testing.Jobs.work;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import weir.model.ChartSample;
import weir.model.Finding;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.testing.ShiftedClock;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;

/** The laptop's clocks are passed in, and the database's is shifted for real. */
class ClockTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty().withParseJobs(1_000, 100, Index.COMPOSITE);

    private final ShiftedClock databaseClock = new ShiftedClock(database);

    @AutoClose
    private final SteppedWatch watch = new SteppedWatch(database);

    private Instant laptop = Instant.parse("1999-12-31T23:00:00Z");
    private final SnapshotBuilder snapshots = new SnapshotBuilder(() -> 0, () -> laptop);

    @BeforeEach
    void finishTheFirstPass() {
        watch.counted();
    }

    private Snapshot poll() {
        return snapshots.next(watch.step(1), Finding.USUAL_TARGET);
    }

    @Test
    void agesAndLeasesFollowTheDatabaseWhateverTheLaptopSays() {
        poll();
        laptop = laptop.plus(Duration.ofDays(20_000));

        Snapshot snapshot = poll();

        assertThat(snapshot.stale()).isFalse();
        assertThat(snapshot.at()).isBetween(Instant.now().minusSeconds(60), Instant.now());
        assertThat(snapshot.reading().backlog().expiredLeases()).isEqualTo(5);
        assertThat(snapshot.reading().backlog().waits().oldest()).isBetween(118.0, 180.0);
    }

    @Test
    void aLaptopThatSleptShowsTheTrueAgeAndThenCatchesUpWithoutASpike() {
        Snapshot before = poll();
        Duration night = Duration.ofHours(8);
        laptop = laptop.plus(night);
        databaseClock.jump(night);
        database.execute(insert(30_000, "queued", 0, "now() - n * interval '0.9 s'") + work(30_000, "done"));

        Snapshot waking = snapshots.overdue();
        assertThat(waking.stale()).isTrue();
        assertThat(waking.secondsSince(waking.reading().at())).isEqualTo((double) night.toSeconds());

        Snapshot awake = poll();
        assertThat(awake.timeline().get(before.timeline().size()).queued()).isNaN();
        Reading caughtUp = watch.until(reading -> {
            assertThat(reading.flow().rates()).isNotNull();
            assertThat(reading.flow().totalsExact()).isTrue();
        });
        watch.assertRight(caughtUp);
        assertThat(caughtUp.flow()).extracting("arrived", "completed").containsExactly(30_000L, 30_000L);
        assertThat(caughtUp.flow().rates().arrivals()).isZero();
    }

    @Test
    void aDatabaseClockSetBackLosesNoJobAndKeepsTheChartsInOrder() {
        poll();
        databaseClock.jump(Duration.ofMinutes(-30));
        database.execute(insert(40, "done", 1, "now()"));

        Snapshot after = poll();

        watch.assertRight(after.reading());
        assertThat(after.reading().flow()).extracting("arrived", "completed").containsExactly(40L, 40L);
        assertThat(after.reading().backlog().waits().oldest()).isNotNegative();
        assertThat(after.timeline()).isSortedAccordingTo(Comparator.comparingLong(ChartSample::millis));
        assertThat(after.timeline().getLast().millis()).isEqualTo(after.at().toEpochMilli());
    }
}
