package weir.monitor;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import weir.model.Finding;
import weir.model.Snapshot;
import weir.monitor.line.Lines;
import weir.testing.Presets;
import weir.testing.ShiftedClock;
import weir.testing.TestDatabase;

/** A watch whose database lives through two seconds at each poll, so that a minute of an incident takes a moment. */
final class SteppedScene implements AutoCloseable {
    static final int STEP_SECONDS = 2;

    final TestDatabase database;

    private final ShiftedClock clock;
    private final Handle session;
    private final SteppedWatch watch;

    SteppedScene(TestDatabase database) {
        this.database = database;
        clock = new ShiftedClock(database);
        session = database.open();
        watch = new SteppedWatch(database, Presets.attach(database.owner(), null));
        watch.counted();
    }

    /** Each in a transaction of its own. */
    void run(String... statements) {
        for (String sql : statements) {
            session.execute(sql);
        }
    }

    /** Lets that long pass, running the statements before each poll. */
    List<Snapshot> pass(int seconds, String... statements) {
        List<Snapshot> snapshots = new ArrayList<>();
        for (int passed = 0; passed < seconds; passed += STEP_SECONDS) {
            run(clock.jumpSql(Duration.ofSeconds(STEP_SECONDS)));
            run(statements);
            watch.step(STEP_SECONDS);
            snapshots.add(watch.snapshot());
        }
        return snapshots;
    }

    /** Lets that long pass with no poll. */
    void skip(int seconds) {
        run(clock.jumpSql(Duration.ofSeconds(seconds)));
    }

    Lines lines() {
        return watch.lines();
    }

    Snapshot now() {
        return watch.snapshot();
    }

    /** The keys of the findings, once for each change. */
    static List<List<String>> story(List<Snapshot> snapshots) {
        List<List<String>> story = new ArrayList<>();
        for (Snapshot snapshot : snapshots) {
            List<String> keys = snapshot.findings().stream()
                    .map(Finding::key)
                    .map(String::strip)
                    .toList();
            if (story.isEmpty() || !story.getLast().equals(keys)) {
                story.add(keys);
            }
        }
        return story;
    }

    @Override
    public void close() {
        session.close();
        watch.close();
        database.close();
    }
}
