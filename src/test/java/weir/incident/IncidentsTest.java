package weir.incident;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weir.incident.Scenario.Outcome;
import weir.testing.Slow;

/** The part of the incident suite that fits in a test. How soon each is named is the benchmark's to say. */
class IncidentsTest {
    private static final Set<String> INCIDENTS = Set.of(
            "failing queue ocr, kind ocr.b", "unserved queue extract", "dead_worker worker ocr-2", "starved queue ocr");

    @Test
    void incidentsAreNamedAndLookAlikesAreNot() throws Exception {
        List<Scenario> scenarios = Stream.concat(
                        Scenarios.INCIDENTS.stream().filter(scenario -> INCIDENTS.contains(scenario.expected())),
                        Scenarios.LOOK_ALIKES.stream().limit(3))
                .toList();
        assertThat(Scenario.playTogether(scenarios, Duration.ofSeconds(120), Duration.ofSeconds(25)))
                .hasSize(7)
                .allMatch(Outcome::isRight);
    }

    @Test
    @Slow
    void waitingForOnesTurnIsNeitherUnservedNorStarved() throws Exception {
        List<Scenario> scenarios = Stream.concat(
                        Stream.of(Scenarios.URGENT_JOBS_PASS_A_RARE_KIND, Scenarios.A_FLOOD_COMES_LAST),
                        Scenarios.INCIDENTS.stream()
                                .filter(scenario -> scenario.expected().equals("unserved queue ocr, kind ocr.b")))
                .toList();

        assertThat(Scenario.playTogether(scenarios, Duration.ofSeconds(120), Duration.ofSeconds(18)))
                .allMatch(Outcome::isRight);
    }
}
