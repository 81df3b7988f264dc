package weir.monitor;

import static weir.testing.Jobs.insert;
import static weir.testing.Jobs.work;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jdbi.v3.core.Handle;
import weir.queue.Count;
import weir.queue.JobState;
import weir.queue.Reading;
import weir.queue.Snapshot;
import weir.testing.ShiftedClock;
import weir.testing.TestDatabase;

/**
 * Watches a real table while its clock is run through a week. Each real poll stands for a minute, and its reading is
 * told sixty times, so that the charts get the points of a real week.
 */
public final class SimulatedWeek {
    private static final int JOBS_A_MINUTE = 200;

    private SimulatedWeek() {}

    public static void run(TestDatabase database, ObjIntConsumer<Snapshot> endOfDay) {
        ShiftedClock clock = new ShiftedClock(database);
        Narrator narrator = new Narrator(() -> 0, InstantSource.system());
        Instant at = Instant.now();
        try (SteppedWatch watch = new SteppedWatch(database);
                Handle service = database.open()) {
            for (int minute = 1; minute <= 7 * 1440; minute++) {
                service.execute(clock.jumpSql(Duration.ofMinutes(1))
                        + insert(JOBS_A_MINUTE, "queued", 0, "now() - n * interval '0.3 s'")
                        + work(JOBS_A_MINUTE, "done"));
                Watch.Result result = watch.step(60);
                Snapshot snapshot = null;
                for (int second = 0; second < 60; second++) {
                    at = at.plusSeconds(1);
                    snapshot = narrator.read(new Watch.Result(retimed(result.reading(), at), result.trend(), null, 0));
                }
                if (minute % 60 == 0) {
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
                read.flow(),
                read.progress(),
                read.notes());
    }
}
