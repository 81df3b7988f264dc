package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.alert.AlertRule;
import weir.alert.AlertService;
import weir.alert.AlertSignal;
import weir.alert.Route;
import weir.alert.RouteType;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.history.History;
import weir.history.Measure;
import weir.history.Resolution;
import weir.mapping.QueueConnection;
import weir.service.QueueService;
import weir.store.AppFolders;
import weir.testing.Cli;
import weir.testing.Link;
import weir.testing.Receiver;
import weir.testing.Slow;
import weir.testing.Stores;
import weir.testing.TestDatabase;

class RecordCommandTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty().withParseJobs(0, 100, TestDatabase.Index.COMPOSITE);

    @AutoClose
    private final QueueConnection connection = database.attachAsReader();

    @TempDir
    Path home;

    private Cli record() {
        return Cli.run(home, "record", TestDatabase.url(database.reader()), "--for", "9s");
    }

    @Test
    void recordsAndAlertsWithNoWindow() throws Exception {
        try (Receiver receiver = new Receiver();
                AlertService alerts = Stores.alerts(AppFolders.in(home), connection);
                History history = Stores.history(AppFolders.in(home), connection)) {
            alerts.settings()
                    .save(
                            List.of(new AlertRule(AlertSignal.BACKLOG, true, 50, 0, 60)),
                            List.of(Route.slack(receiver.url())));

            Path guessed = alerts.settings().folder().resolve("parse_jobs.json");
            Files.copy(alerts.settings().rulesFile(), guessed);
            Cli run = record();

            assertThat(run.exitCode()).as(run.err()).isZero();
            assertThat(run.err())
                    .contains(guessed + " is not read", alerts.settings().name() + ".json");
            assertThat(run.out()).contains("ALERT Backlog: 105 waiting").doesNotContain(Receiver.SECRET);
            assertThat(receiver.texts()).singleElement().asString().contains("105 waiting");
            assertThat(history.read(Instant.EPOCH, Instant.now(), Resolution.SECOND))
                    .isNotEmpty()
                    .allSatisfy(
                            second -> assertThat(second.mean(Measure.BACKLOG)).isCloseTo(105, within(0.01)));
        }
    }

    @Test
    void waitsForADatabaseThatIsDownAndAlertsMeanwhile() throws Exception {
        try (Link link = new Link(database.reader());
                Receiver receiver = new Receiver()) {
            Source source = link.source();
            try (QueueService earlier = QueueService.open(AppFolders.in(home), Profile.of(source))) {
                earlier.watcher()
                        .alerts()
                        .settings()
                        .save(
                                List.of(new AlertRule(AlertSignal.NO_DATA, true, 0, 0, 0)),
                                List.of(Route.slack(receiver.url())));
            }
            link.leadTo(source.with("port", "1"));

            CompletableFuture<Cli> run = CompletableFuture.supplyAsync(
                    () -> Cli.run(home, "record", TestDatabase.url(source), "--for", "8s"), Thread.ofVirtual()::start);
            await().atMost(Duration.ofSeconds(30)).until(() -> !receiver.texts().isEmpty());
            link.leadTo(database.owner());

            assertThat(run.join().exitCode()).as(run.join().err()).isZero();
            assertThat(run.join().err()).contains("Weir keeps trying");
            assertThat(receiver.texts())
                    .hasSize(2)
                    .allSatisfy(text -> assertThat(text).contains("No data"));
            assertThat(receiver.texts().getFirst()).contains("ALERT");
            assertThat(receiver.texts().getLast()).doesNotContain("ALERT");
        }
    }

    @Test
    @Slow
    void recordsSeveralQueuesThoughOneRefusesItsLogin() {
        try (TestDatabase second = TestDatabase.empty().withParseJobs(0, 10, TestDatabase.Index.COMPOSITE)) {
            Cli run = Cli.run(
                    home,
                    "record",
                    TestDatabase.url(database.reader()),
                    TestDatabase.url(second.reader()),
                    TestDatabase.url(second.owner().with("password", "wrong")),
                    "--for",
                    "4s");

            assertThat(run.out().lines().filter(line -> line.startsWith("Recording")))
                    .hasSize(2);
            assertThat(run.err()).containsOnlyOnce("refused the password").contains("every 15 minutes");
            assertThat(run.exitCode()).isEqualTo(1);
        }
    }

    @Test
    void doesNotWaitOutARefusedLogin() {
        Cli run = Cli.run(home, "record", TestDatabase.url(database.reader().with("password", "wrong")));

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("refused the password").doesNotContain("keeps trying");
    }

    @Test
    void waitsOutARefusedLoginWhenToldTo() {
        String url = TestDatabase.url(database.reader().with("password", "wrong"));

        Cli run = Cli.run(home, "record", url, "--keep-trying", "--for", "1s");

        assertThat(run.err()).containsOnlyOnce("refused the password").contains("every 15 minutes");
    }

    @Test
    void testsEachReceiverOnceAndFailsIfOneRefusesOrThereIsNone() {
        String[] test = {"record", TestDatabase.url(database.reader()), "--test-routes", "--for", "1s"};
        Cli unrouted = Cli.run(home, test);
        assertThat(unrouted.exitCode()).isEqualTo(1);
        assertThat(unrouted.err()).contains("has no route to test");

        try (Receiver receiver = new Receiver();
                AlertService alerts = Stores.alerts(AppFolders.in(home), connection)) {
            alerts.settings()
                    .save(
                            List.of(new AlertRule(AlertSignal.BACKLOG, true, 5000, 0, 60)),
                            List.of(
                                    Route.slack(receiver.url()),
                                    Route.parse(RouteType.SLACK, receiver.url(), "", "critical", "")));

            Cli taken = Cli.run(home, test);
            assertThat(taken.exitCode()).as(taken.err()).isZero();
            assertThat(taken.out()).containsOnlyOnce("took the test");
            assertThat(receiver.texts()).hasSize(1);

            receiver.answer(404);
            Cli refused = Cli.run(home, test);
            assertThat(refused.exitCode()).isEqualTo(1);
            assertThat(refused.err()).contains("failed", "404").doesNotContain(Receiver.SECRET);
        }
    }

    @Test
    void saysThatTheStoreIsDamagedAndLeavesIt() throws Exception {
        Path file = Stores.historyFile(AppFolders.in(home), connection);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "damaged ".repeat(100));

        Cli run = record();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).containsOnlyOnce("is damaged");
        assertThat(file).hasContent("damaged ".repeat(100));
    }
}
