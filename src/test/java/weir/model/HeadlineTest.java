package weir.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.testing.Snapshots;

class HeadlineTest {
    private static final Instant NOW = Instant.parse("2027-01-04T08:10:40Z");

    @Test
    void namesTheEvidenceAndTheLocalTimeOfClearing() {
        assertThat(draining(new Rates(Moves.of(90, 500, 0), 10, true), null))
                .isEqualTo(new Headline(
                        "DRAINING",
                        "8,214 waiting, the oldest for 3m 12s. Finishing 41/s faster than they arrive: clear in about 3m 20s, at 09:14.",
                        false));
    }

    @Test
    void anOutageGivesItsCauseAndTheAgeOfTheNumbers() {
        assertThat(draining(new Rates(Moves.of(90, 500, 0), 10, true), "The link is down.")
                        .sentence())
                .isEqualTo("The link is down. The numbers shown are 1m 30s old.");
    }

    @Test
    void anIdleQueueDoesNotDenyItsEarlierArrivals() {
        assertThat(headline(Verdict.IDLE, new Rates(Moves.NONE, 10, false), null)
                        .sentence())
                .isEqualTo("Nothing is waiting or running, and no job has been seen to arrive lately.");
    }

    private static Headline draining(Rates rates, String problem) {
        return headline(Verdict.DRAINING, rates, problem);
    }

    private static Headline headline(Verdict verdict, Rates rates, String problem) {
        Instant readAt = problem == null ? NOW : NOW.minusSeconds(90);
        Backlog backlog = new Backlog(
                new Count(8214, true, readAt),
                0,
                new WaitTimes(192, 190, 180, 90),
                false,
                192,
                List.of(),
                StuckBy.LEASE);
        Reading reading = new Reading(
                readAt,
                new ServerStatus(18, false, null),
                List.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                backlog,
                false,
                null,
                null,
                Snapshots.whole(8214, 192, 0, 0),
                new Flow(Moves.NONE, true, rates, rates),
                1,
                null,
                null,
                List.of(),
                List.of());
        return Headline.of(
                new Snapshot(NOW, reading, problem, verdict, NOW, 8214 / rates.net(), 0, Timeline.EMPTY, List.of()),
                ZoneId.of("Europe/Berlin"));
    }
}
