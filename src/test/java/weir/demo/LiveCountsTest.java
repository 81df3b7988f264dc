package weir.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import weir.model.JobState;
import weir.model.Reading;

class LiveCountsTest {
    private static final String JOBS = "SELECT count(*) FROM parse_jobs";

    @Test
    void weirsNumbersEqualAPlainCountAfterWorkersHaveRacedFailedAndDied() {
        TestWorkers settings = TestWorkers.steady(Duration.ofMillis(40)).withFlaws(true);
        try (Scene scene = new Scene(settings.withLease(Duration.ofSeconds(1), Duration.ZERO))) {
            ScriptedService service = scene.service;
            service.setWorkers(4);
            service.setArrivals(60);
            scene.await(seen -> seen.reading().flow().completed() > 60);
            service.killWorker();
            service.setOcrFailing(true);
            scene.await(seen -> seen.reading().countOrZero(JobState.PARTIAL) > 5);
            service.setOcrFailing(false);
            scene.await(seen -> seen.reading().attempts().containsKey(2));
            service.close();
            Instant stopped;
            try (Handle handle = scene.database.open()) {
                stopped =
                        handle.createQuery("SELECT now()").mapTo(Instant.class).one();
            }

            Reading reading = scene.await(seen -> seen.reading().counts().values().stream()
                            .allMatch(count -> count.asOf().isAfter(stopped)))
                    .reading();

            for (JobState state : reading.states()) {
                assertThat(reading.counts().get(state).value())
                        .as(state.word())
                        .isEqualTo(scene.database.count(JOBS + " WHERE state = '" + state.word() + "'"));
            }
            assertThat(attempts(reading))
                    .containsExactlyInAnyOrderElementsOf(scene
                            .database
                            .rows("SELECT concat_ws(' ', attempt, state, count(*)) AS line"
                                    + " FROM parse_jobs GROUP BY attempt, state")
                            .stream()
                            .map(row -> (String) row.get("line"))
                            .toList());
            assertThat(reading.flow().totalsExact()).isTrue();
            assertThat(reading.flow().arrived()).isEqualTo(scene.database.count(JOBS));
            assertThat(reading.flow().completed())
                    .isEqualTo(scene.database.count(JOBS + " WHERE finished_at IS NOT NULL OR state = 'partial'"));
        }
    }

    private static List<String> attempts(Reading reading) {
        List<String> lines = new ArrayList<>();
        reading.attempts()
                .forEach((attempt, states) ->
                        states.forEach((state, jobs) -> lines.add(attempt + " " + state.word() + " " + jobs)));
        return lines;
    }
}
