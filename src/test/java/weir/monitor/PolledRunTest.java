package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.model.Reading;
import weir.testing.ShiftedClock;
import weir.testing.TestDatabase;

class PolledRunTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"UPDATE tasks SET status = 'pending', run_at = now() + interval '1 h'", "DELETE FROM tasks"})
    void anAttemptWithNoFinishTimeEndsHalfwayBetweenTwoPolls(String ending) {
        try (TestDatabase database = TestDatabase.empty().withTasks(0, 0, 0)) {
            ShiftedClock clock = new ShiftedClock(database);
            Instant started = Instant.now().minusSeconds(20);
            database.execute("""
                    INSERT INTO tasks (queue, kind, tenant, status, attempts, started_at, locked_until)
                    VALUES ('ocr', 'ocr.print', 'acme', 'running', 1, '%s', now() + interval '1 h')""".formatted(started));
            try (SteppedWatch watch = new SteppedWatch(database)) {
                watch.counted();
                Reading before = watch.poll();
                database.execute(ending);
                clock.jump(Duration.ofSeconds(2));

                Reading after = watch.poll();

                double halfway = (Duration.between(started, before.at()).toMillis()
                                + Duration.between(started, after.at()).toMillis())
                        / 2000.0;
                assertThat(after.breakdown().whole().runTimes().p50()).isCloseTo(halfway, within(0.01));
            }
        }
    }
}
