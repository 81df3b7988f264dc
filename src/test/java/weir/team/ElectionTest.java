package weir.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.db.libpq.Source;

class ElectionTest {
    private static final Duration PROMISED_TAKEOVER = Duration.ofSeconds(15);

    @AutoClose
    private final TestTeam team = new TestTeam();

    private final long queue = team.database.count(
            "INSERT INTO weir.queues (server, table_name, description) VALUES (1, 'jobs', 'jobs') RETURNING id");

    /** A lead that was last renewed that long ago, by the store's clock. */
    private void ledByAnotherUntil(Duration ago) {
        team.database.execute("""
                DELETE FROM weir.leaders;
                INSERT INTO weir.leaders SELECT %d, 1, 'other', at, at FROM (SELECT now() - interval '%d s') AS last (at)""".formatted(queue, ago.toSeconds()));
    }

    /** A new recorder's seat, as its first round leaves it. */
    private Seat afterOneRound(String role) {
        Source login = team.login(role);
        Seat seat = new Seat(true, () -> {});
        seat.place(queue);
        seat.setReadsQueue(true);
        try (TeamDatabase database = new TeamDatabase(login.describe(), () -> login);
                Election election = new Election(database)) {
            election.add(seat);
            await().atMost(Duration.ofMinutes(1)).until(() -> seat.leader() != null || seat.problem() != null);
        }
        return seat;
    }

    @Test
    void aDeadRecordersLeadIsFreeTwoRoundsBeforeThePromisedTakeover() {
        ledByAnotherUntil(PROMISED_TAKEOVER.minus(Election.EVERY.multipliedBy(2)));

        assertThat(afterOneRound("recorder").holdsLead()).isTrue();
    }

    @Test
    void aLeadThatHasNotLapsedIsLeftAlone() {
        // Dated ahead, so that a slow machine cannot let it lapse.
        ledByAnotherUntil(Duration.ofHours(-1));

        assertThat(afterOneRound("recorder").leader()).isEqualTo(new Election.Leader(1, "other"));
    }

    @Test
    void aReaderCannotTakeALapsedLead() {
        ledByAnotherUntil(Duration.ofHours(1));

        assertThat(afterOneRound("reader").problem()).contains("takes the role weir_recorder");
        assertThat(team.database.count("SELECT recorder FROM weir.leaders")).isEqualTo(1);
    }
}
