package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Reading;
import weir.testing.ShiftedClock;
import weir.testing.TestDatabase;

/**
 * Under random habits of workers, late commits and outside changes, every number that is marked exact equals what a
 * trigger logged. Most of the tables are followed as huge ones are, in segments of two blocks.
 */
class MovesPropertyTest {
    private static final String MAPPING = """
            {"version": 1, "name": "jobs", "jobs": {"table": "jobs",
              "columns": {"key": "id", "queue": "queue", "state": "status", "attempt": "attempts", "enqueued_at": "created_at",
                "ready_at": "run_at", "started_at": "started_at", "finished_at": "finished_at", "error": "error"},
              "states": {"queued": ["pending"], "running": ["running"], "done": ["done"], "failed": ["dead"], "cancelled": ["cancelled"]}}}""";

    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @TempDir
    Path folder;

    private Random random;
    private ShiftedClock clock;
    private boolean deletes;
    private boolean rewritesEnqueueTime;
    private String claimOrder;
    private Handle session;
    private Handle lateSession;
    private final List<String> history = new ArrayList<>();

    private int exactCounts;
    private int exactFlows;

    /** In seed 61 a done job is requeued, runs and backs off between two polls, so that it looks new. */
    static LongStream seeds() {
        return LongStream.concat(LongStream.rangeClosed(1, Long.getLong("weir.seeds", 11)), LongStream.of(61));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatIsMarkedExactIsWhatATriggerLogged(long seed) throws IOException {
        random = new Random(seed * 7919);
        boolean risingKey = seed % 2 == 0;
        deletes = seed % 5 == 0;
        rewritesEnqueueTime = random.nextBoolean();
        claimOrder = pick("run_at", "priority DESC, run_at", "created_at DESC", "random()");
        String index = List.of(
                        "(queue, priority DESC, run_at) WHERE status = 'pending'", "(status, created_at)", "(error)")
                .get((int) (seed % 3));
        database.execute(TestDatabase.fixture("logged-jobs")
                .replace(":key", risingKey ? "bigint GENERATED ALWAYS AS IDENTITY" : "uuid DEFAULT gen_random_uuid()")
                .replace(":index", index));
        clock = new ShiftedClock(database);
        Profile profile = Profile.of(database.reader())
                .withQueue(
                        null,
                        Files.writeString(folder.resolve("jobs.json"), MAPPING).toString());
        JobTracker.Limits limits = seed % 4 == 3 ? JobTracker.Limits.USUAL : new JobTracker.Limits(400_000, 100_000, 2);
        try (Handle first = database.open();
                Handle second = database.open();
                SteppedWatch watch = new SteppedWatch(database, QueueConnection.open(profile), limits);
                SteppedWatch ofOne =
                        new SteppedWatch(database, QueueConnection.open(profile.withNamedQueue("q1")), limits)) {
            session = first;
            lateSession = second;
            // Stated again, to take the shifted clock.
            run(first, """
                    ALTER TABLE jobs ALTER created_at SET DEFAULT now();
                    CREATE VIEW shown_jobs AS SELECT queue, CASE
                        WHEN status = 'pending' THEN CASE WHEN run_at > now() THEN 'scheduled' ELSE 'queued' END
                        WHEN status = 'dead' THEN 'failed' ELSE status END AS shown FROM jobs""");
            for (SteppedWatch each : List.of(watch, ofOne)) {
                each.counted();
                each.poll();
            }
            check(watch.poll(), "true");
            for (int round = 0; round < 25; round++) {
                if (random.nextInt(3) == 0) {
                    run(session, "SET weir.actor = 'person';" + outsideChange());
                }
                for (int steps = random.nextInt(4); steps > 0; steps--) {
                    step();
                }
                for (int polls = 1 + random.nextInt(3); polls > 0; polls--) {
                    history.add("poll");
                    check(watch.step(1).reading(), "true");
                    check(ofOne.step(1).reading(), "queue = 'q1'");
                }
            }
            if (second.isInTransaction()) {
                second.rollback();
            }
            watch.until(reading -> {
                check(reading, "true");
                assertThat(reading.counts().get(JobState.DONE).exact())
                        .as("done comes to be exact")
                        .isTrue();
            });
        }
        assertThat(exactCounts).as("counts that were exact").isGreaterThan(40);
        boolean findsEveryNewRow = risingKey || index.contains("created_at") || limits.equals(JobTracker.Limits.USUAL);
        assertThat(exactFlows > 0).as("some flow was exact").isEqualTo(findsEveryNewRow);
    }

    private void step() {
        int jobs = 1 + random.nextInt(random.nextBoolean() ? 4 : 60);
        switch (random.nextInt(9)) {
            case 0, 1 -> run(session, insert(jobs, random.nextInt(4) == 0 ? "now() + interval '1 hour'" : "now()"));
            case 2 -> run(session, "SET weir.actor = 'worker';" + claim(jobs));
            case 3, 4 -> run(session, "SET weir.actor = 'worker';" + claim(jobs) + end(jobs));
            case 5 -> run(session, "SET weir.actor = 'worker';" + end(jobs));
            case 6 -> {
                if (lateSession.isInTransaction()) {
                    history.add("late commit");
                    lateSession.commit();
                    run(lateSession, "SELECT 1");
                } else {
                    history.add("late insert");
                    lateSession.begin().execute(random.nextBoolean() ? "SAVEPOINT inner_work" : "SELECT 1");
                    lateSession.execute(insert(jobs, "now()"));
                }
            }
            case 7 -> run(session, "BEGIN;" + insert(jobs, "now()") + "ROLLBACK");
            default ->
                run(
                        session,
                        "CALL log_falling_due(now(), now() + interval '2 hours');"
                                + clock.jumpSql(Duration.ofHours(2)));
        }
    }

    private String insert(int jobs, String due) {
        return "INSERT INTO jobs (queue, priority, run_at) SELECT 'q' || n %% %d, n %% 3, %s FROM generate_series(1, %d) n;"
                .formatted(1 + random.nextInt(3), due, jobs);
    }

    private String claim(int jobs) {
        return "UPDATE jobs SET status = 'running', attempts = attempts + 1, started_at = now() WHERE "
                + some(jobs, "status = 'pending' AND run_at <= now()", claimOrder);
    }

    private String end(int jobs) {
        String running = some(jobs, "status = 'running'", "started_at");
        String backOff = "UPDATE jobs SET status = 'pending', error = 'try ' || attempts, "
                + (rewritesEnqueueTime ? "created_at = now(), " : "");
        return switch (random.nextInt(6)) {
            case 0 -> "UPDATE jobs SET status = 'dead', error = 'gave up', finished_at = now() WHERE " + running;
            case 1 -> backOff + "run_at = now() WHERE " + running;
            case 2 -> backOff + "run_at = now() + interval '1 hour' WHERE " + running;
            default ->
                (deletes ? "DELETE FROM jobs WHERE " : "UPDATE jobs SET status = 'done', finished_at = now() WHERE ")
                        + running;
        };
    }

    private String outsideChange() {
        int jobs = 1 + random.nextInt(random.nextBoolean() ? 2 : 40);
        return switch (random.nextInt(7)) {
            case 0 ->
                "UPDATE jobs SET status = 'cancelled' WHERE "
                        + some(jobs, "status IN ('pending', 'running')", "random()");
            case 1 ->
                "UPDATE jobs SET status = 'pending', run_at = now(), finished_at = NULL WHERE "
                        + some(jobs, "status IN ('dead', 'cancelled')", "random()");
            case 2 ->
                "UPDATE jobs SET status = 'pending', finished_at = NULL WHERE "
                        + some(jobs, "status = 'done'", "random()");
            case 3 -> "DELETE FROM jobs WHERE " + some(10 * jobs, "status IN ('done', 'dead')", "created_at");
            case 4 -> "DELETE FROM jobs WHERE " + some(jobs, "status = 'pending'", "random()");
            case 5 ->
                "UPDATE jobs SET run_at = now() + interval '1 hour' WHERE "
                        + some(jobs, "status = 'pending'", "random()");
            default -> "UPDATE jobs SET priority = 9 WHERE " + some(jobs, "true", "random()");
        };
    }

    private String some(int jobs, String where, String order) {
        return "id = ANY (ARRAY(SELECT id FROM jobs WHERE " + where + " ORDER BY "
                + order.replace("random()", "hashint8(serial + " + random.nextInt(1_000_000) + ")") + ", serial LIMIT "
                + jobs + "));";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Then has the session report its writes, which it would otherwise do within ten seconds. */
    private void run(Handle handle, String sql) {
        history.add(sql);
        handle.execute(sql);
        handle.createQuery("SELECT pg_stat_force_next_flush()::text")
                .mapTo(String.class)
                .one();
        handle.createQuery("SELECT 1").mapTo(Integer.class).one();
    }

    private void check(Reading reading, String where) {
        String lately = String.join("\n", history.subList(Math.max(0, history.size() - 8), history.size()));
        Map<String, Long> counts = pairs("SELECT shown, count(*) FROM shown_jobs WHERE " + where + " GROUP BY 1");
        reading.counts().forEach((state, count) -> {
            if (count.exact()) {
                exactCounts++;
                assertThat(count.value())
                        .as("%s after%n%s", state, lately)
                        .isEqualTo(counts.getOrDefault(state.word(), 0L));
            }
        });

        if (reading.flow().totalsExact()) {
            exactFlows++;
            assertThat(named(reading.flow().moves()))
                    .as(lately)
                    .isEqualTo(pairs("SELECT move, count(*) FROM moves WHERE " + where + " GROUP BY 1"));
        }
        if (reading.backlog().size().exact()) {
            Map<String, Long> backlogs = new TreeMap<>();
            reading.breakdown().by(Dimension.QUEUE).stream()
                    .filter(place -> place.backlog() > 0)
                    .forEach(place -> backlogs.put(place.name(), place.backlog()));
            assertThat(backlogs)
                    .as(lately)
                    .isEqualTo(pairs("SELECT queue, count(*) FROM shown_jobs WHERE shown = 'queued' AND " + where
                            + " GROUP BY 1"));
        }
    }

    private static Map<String, Long> named(Moves moves) {
        Map<String, Long> named = new TreeMap<>(Map.of(
                "arrived", moves.arrived(),
                "started", moves.started(),
                "succeeded", moves.succeeded(),
                "failed", moves.failed(),
                "backed off", moves.backedOff(),
                "returned", moves.returned(),
                "removed", moves.removed()));
        named.values().removeIf(count -> count == 0);
        return named;
    }

    private Map<String, Long> pairs(String sql) {
        return session.createQuery(sql).reduceResultSet(new TreeMap<>(), (pairs, row, _) -> {
            pairs.put(row.getString(1), row.getLong(2));
            return pairs;
        });
    }
}
