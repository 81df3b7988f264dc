package weir.monitor;

import static weir.testing.Jobs.insert;
import static weir.testing.Jobs.work;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jdbi.v3.core.Handle;
import weir.model.Count;
import weir.model.Finding;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.testing.ShiftedClock;
import weir.testing.TestDatabase;

/**
 * Watches a real table while its clock is run through a week. Each real poll stands for five minutes, and its reading is
 * told for each second of them, so that the charts get the points of a real week.
 */
public final class SimulatedWeek {
    private static final int MINUTES_A_POLL = 5;
    private static final int JOBS_A_POLL = 1_000;

    private SimulatedWeek() {}

    public static void run(TestDatabase database, ObjIntConsumer<Snapshot> endOfDay) {
        ShiftedClock clock = new ShiftedClock(database);
        SnapshotBuilder snapshots = new SnapshotBuilder(() -> 0, InstantSource.system());
        Instant at = Instant.now();
        try (SteppedWatch watch = new SteppedWatch(database);
                Handle service = database.open()) {
            for (int minute = MINUTES_A_POLL; minute <= 7 * 1440; minute += MINUTES_A_POLL) {
                service.execute(clock.jumpSql(Duration.ofMinutes(MINUTES_A_POLL))
                        + insert(JOBS_A_POLL, "queued", 0, "now() - n * interval '0.3 s'")
                        + work(JOBS_A_POLL, "done"));
                Poller.Result result = watch.step(60.0 * MINUTES_A_POLL);
                Snapshot snapshot = null;
                for (int second = 0; second < 60 * MINUTES_A_POLL; second++) {
                    at = at.plusSeconds(1);
                    snapshot = snapshots.next(
                            new Poller.Result(result.queue(), retimed(result.reading(), at), null, List.of(), 0),
                            Finding.USUAL_TARGET);
                }
                if (minute % 240 == 0) {
                    service.execute("VACUUM (INDEX_CLEANUP ON) parse_jobs");
                }
                if (minute % 1440 == 0) {
                    watch.assertRight(watch.untilRight());
                    endOfDay.accept(snapshot, minute / 1440);
                }
            }
        }
    }

    private static Reading retimed(Reading read, Instant at) {
        Map<JobState, Count> counts = new EnumMap<>(JobState.class);
        read.counts().forEach((state, count) -> counts.put(state, new Count(count.value(), count.exact(), at)));
        return new Reading(
                at,
                read.server(),
                read.states(),
                counts,
                read.otherValues(),
                read.attempts(),
                read.backlog(),
                false,
                null,
                null,
                read.breakdown(),
                read.flow(),
                read.progress(),
                null,
                null,
                read.notes(),
                List.of());
    }
}
