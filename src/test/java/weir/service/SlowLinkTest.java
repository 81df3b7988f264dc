package weir.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.Operator;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.db.saved.Profile;
import weir.jobs.search.JobSearch;
import weir.mapping.QueueConnection;
import weir.model.Delivery;
import weir.model.JobState;
import weir.scan.Progress;
import weir.testing.Link;
import weir.testing.TestDatabase;

/** What must work where the database is far away. Round trips are counted, since times depend on the machine. */
class SlowLinkTest {
    /** At 300 ms each, and with one more to check an idle connection, this many take under two seconds. */
    private static final int MAX_ROUND_TRIPS = 5;

    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @TempDir
    private Path home;

    private Link link(String fixture) {
        TestDatabase loaded = fixture.equals("tasks")
                ? database.withTasks(1000, 30, 0)
                : database.execute(TestDatabase.fixture(fixture));
        return new Link(loaded.owner());
    }

    private static Profile profile(Link link) {
        return Profile.of(link.source()).withDelivery(Delivery.POLL);
    }

    @Test
    void fitsAMappingWhoseChecksOutlastATransaction() throws IOException {
        try (Link link = link("pg-boss")) {
            link.roundTrip(Duration.ofMillis(200));
            try (QueueConnection connection = QueueConnection.open(Profile.of(link.source()))) {
                assertThat(connection.queue().readOnly()).isNull();
                assertThat(connection.queue().name()).isEqualTo("pgboss.job");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pg-boss", "pipeline", "tasks"})
    void refitsInOneRoundTrip(String fixture) throws IOException {
        try (Link link = link(fixture);
                QueueConnection connection = QueueConnection.openUnchecked(Profile.of(link.source()))) {
            assertThat(connection
                            .database()
                            .<Integer>poll(transaction -> link.roundTripsOf(() -> connection.refit(transaction))))
                    .isOne();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "tasks, scan-777, 1",
        "tasks, SCAN 777 pdf, 1",
        "tasks, scan 77, 1",
        "tasks, 777, 1",
        "tasks, Scan 1000, 1",
        "tasks, nothing like it, 0",
        "pg-boss, user4@example.com, 1",
        "pg-boss, nothing like it, 0"
    })
    void searchesInAFewRoundTrips(String fixture, String text, int found) throws IOException {
        try (Link link = link(fixture);
                QueueConnection connection = QueueConnection.openUnchecked(Profile.of(link.source()))) {
            assertFew(
                    link,
                    () -> JobSearch.find(connection, text, true, Progress.NONE, _ -> {})
                            .hits()
                            .size(),
                    found);
        }
    }

    @ParameterizedTest
    @CsvSource({"tasks, 5", "pg-boss, 2"})
    void previewsInAFewRoundTrips(String fixture, int failed) throws IOException {
        try (Link link = link(fixture);
                Operator weir = new Operator(home, profile(link))) {
            ActionTarget all = Operator.all(JobState.FAILED);
            ActionTarget one = new ActionTarget.Jobs(List.of(
                    weir.preview(ActionType.RETRY, all).lines().getFirst().job()));

            assertFew(link, () -> weir.preview(ActionType.RETRY, all).changing(), failed);
            assertFew(link, () -> weir.preview(ActionType.RETRY, one).changing(), 1);
        }
    }

    /** The least of three tries, since the pool checks a connection that a busy machine has left idle. */
    private static void assertFew(Link link, IntSupplier work, int expected) {
        int least = Integer.MAX_VALUE;
        for (int tries = 0; tries < 3 && least > MAX_ROUND_TRIPS; tries++) {
            least = link.roundTripsOf(() -> assertThat(work.getAsInt()).isEqualTo(expected));
        }
        assertThat(least).isLessThanOrEqualTo(MAX_ROUND_TRIPS);
    }
}
