package weir.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.Operator;
import weir.action.rules.ActionType;
import weir.alert.AlertRule;
import weir.alert.AlertService;
import weir.alert.AlertSettings;
import weir.alert.AlertSignal;
import weir.alert.Route;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.demo.ControlledServer;
import weir.history.History;
import weir.history.HistoryBucket;
import weir.history.HistoryOrigin;
import weir.history.Measure;
import weir.history.Resolution;
import weir.mapping.QueueConnection;
import weir.model.QueueIdentity;
import weir.store.AppFolders;
import weir.testing.Link;
import weir.testing.PgBouncer;
import weir.testing.Stores;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

/** Every address of a server finds the same history, alert rules and audit, and a copy of the server finds none. */
class QueueIdentityTest {
    private static final Instant NINE = Instant.parse("2027-01-04T09:00:00Z");
    private static final AlertRule BACKLOG = new AlertRule(AlertSignal.BACKLOG, true, 7, 0, 60);
    private static final String HOOK = "http://127.0.0.1/hooks/weir";
    private static final List<Boolean> ALL = List.of(true, true, true);
    private static final List<Boolean> NONE = List.of(false, false, false);

    @TempDir
    Path folder;

    @ParameterizedTest(name = "system identifier withheld: {0}")
    @ValueSource(booleans = {false, true})
    void everyAddressFindsTheSameAlsoAfterARestartAndACopyDoesNot(boolean withheld) throws IOException {
        try (ControlledServer server = TestServer.start(Map.of())) {
            TestDatabase database = TestDatabase.on(server.superuser()).withPipeline();
            Source role = database.role(Operator.UPDATES);
            if (withheld) {
                database.execute("REVOKE EXECUTE ON FUNCTION pg_control_system() FROM PUBLIC");
            }
            try (ControlledServer copy = server.startStandby()) {
                promote(copy);
                try (Link tunnel = new Link(role)) {
                    leaveTraces(tunnel.source(), database);
                }
                assertThat(found(at(copy, role))).isEqualTo(NONE);
                assertThat(found(role.with("host", "localhost"))).isEqualTo(ALL);

                server.stop();
                server.resume();
                try (Link tunnel = new Link(role);
                        Link toCopy = new Link(at(copy, role))) {
                    assertThat(found(toCopy.source())).isEqualTo(NONE);
                    assertThat(found(tunnel.source())).isEqualTo(ALL);
                }
                assertThat(found(role)).isEqualTo(ALL);
            }
        }
    }

    @Test
    void afterACrashANewPortJoinsOnceAKnownAddressHasReachedTheServer() throws IOException {
        try (ControlledServer server = TestServer.start(Map.of())) {
            TestDatabase database = TestDatabase.on(server.superuser()).withPipeline();
            QueueIdentity before = identify(database.owner()).identity();
            // Recovery from a crash resets the statistics too.
            database.execute("SELECT pg_stat_reset_shared('bgwriter')");
            server.stop();
            server.resume();
            try (Link tunnel = new Link(database.owner())) {
                leaveTraces(tunnel.source(), database);
                assertThat(identify(tunnel.source()).identity()).isNotEqualTo(before);

                assertThat(found(database.owner())).isEqualTo(ALL);
                assertThat(identify(tunnel.source()).identity()).isEqualTo(before);
            }
        }
    }

    @Test
    void aPortThatComesToLeadToACopyLeavesTheFilesWithTheOriginal() throws IOException {
        try (ControlledServer server = TestServer.start(Map.of())) {
            TestDatabase database = TestDatabase.on(server.superuser()).withPipeline();
            try (ControlledServer copy = server.startStandby();
                    Link tunnel = new Link(database.owner())) {
                promote(copy);
                leaveTraces(tunnel.source(), database);

                tunnel.leadTo(at(copy, database.owner()));
                try (QueueConnection connection = QueueConnection.open(Profile.of(tunnel.source()));
                        AlertService alerts = Stores.alerts(home(), connection)) {
                    assertThat(alerts.problems()).singleElement().asString().contains("led to another server before");
                }
                assertThat(found(tunnel.source())).isEqualTo(NONE);

                tunnel.leadTo(database.owner());
                assertThat(found(tunnel.source())).isEqualTo(ALL);
                assertThat(found(at(copy, database.owner()))).isEqualTo(NONE);
            }
        }
    }

    @Test
    void aStandbyIsOneWithThePrimaryThatItsConnectionNames() {
        try (ControlledServer server = TestServer.start(Map.of())) {
            TestDatabase database = TestDatabase.on(server.superuser()).withPipeline();
            try (ControlledServer standby = server.startStandby()) {
                Source replica = at(standby, database.owner());
                Profile both = Profile.of(replica).withSources(replica, database.owner());
                QueueIdentity watched = identify(both).identity();

                leaveTraces(database.owner(), database);

                assertThat(identify(database.owner()).identity()).isEqualTo(watched);
                assertThat(found(both)).isEqualTo(ALL);
                promote(standby);
                assertThat(found(replica)).isEqualTo(ALL);
            }
        }
    }

    @Test
    void pgBouncerLeadsToTheSameQueue() throws IOException {
        try (TestDatabase database = TestDatabase.empty().withPipeline()) {
            Source role = database.role(Operator.UPDATES);
            try (PgBouncer pooler = new PgBouncer(Files.createDirectory(folder.resolve("pooler")), role)) {
                leaveTraces(pooler.source(), database);
            }
            assertThat(found(role)).isEqualTo(ALL);
        }
    }

    @Test
    void weirsThatStartAtOnceAgree() throws Exception {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                Link tunnel = new Link(database.owner());
                ExecutorService weirs = Executors.newCachedThreadPool()) {
            List<Future<Identification>> answers = weirs.invokeAll(
                    Stream.of(database.owner(), database.owner().with("host", "localhost"), tunnel.source())
                            .<Callable<Identification>>map(source -> () -> identify(source))
                            .toList());

            assertThat(answers.stream().map(Future::resultNow))
                    .extracting(Identification::identity, Identification::problem)
                    .containsOnly(tuple(identify(database.owner()).identity(), null));
        }
    }

    @Test
    void theOldFilesOfLocalhostAndOfItsNumberAreMerged() throws IOException {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                QueueConnection connection = QueueConnection.open(Profile.of(database.owner()))) {
            QueueIdentity numeric = KnownServers.byAddress(database.owner(), connection.queue());
            QueueIdentity named =
                    KnownServers.byAddress(database.owner().with("host", "localhost"), connection.queue());
            AlertRule stalled = new AlertRule(AlertSignal.STALLED, false, 0, 0, 0);
            AlertRule otherBacklog = new AlertRule(AlertSignal.BACKLOG, true, 99, 0, 60);
            oldSettings(numeric).save(List.of(BACKLOG), List.of());
            oldSettings(named).save(List.of(otherBacklog, stalled), List.of(Route.slack(HOOK)));
            try (History one = History.at(History.fileOf(home(), numeric));
                    History other = History.at(History.fileOf(home(), named))) {
                one.add(List.of(bucket(NINE)));
                other.add(List.of(bucket(NINE), bucket(NINE.plusSeconds(10))));
            }

            try (History history = Stores.history(home(), connection);
                    AlertService alerts = Stores.alerts(home(), connection)) {
                assertThat(hours(history).getFirst().total(Measure.ARRIVALS)).isEqualTo(20);
                assertThat(alerts.settings().rules()).contains(BACKLOG, stalled);
                assertThat(alerts.settings().routes().getFirst().url().secretUrl())
                        .hasToString(HOOK);
                assertThat(alerts.problems())
                        .singleElement()
                        .asString()
                        .contains("other alert rules", named.fileName());
                alerts.settings().save(List.of(), List.of());
            }

            try (AlertService later = Stores.alerts(home(), connection);
                    Stream<Path> files = Files.walk(folder)) {
                assertThat(later.settings().routes()).isEmpty();
                assertThat(later.problems()).isEmpty();
                assertThat(files.map(file -> file.getFileName().toString())
                                .filter(name -> name.startsWith(named.fileName())))
                        .hasSize(3)
                        .allMatch(name -> name.contains(".merged-"));
            }
        }
    }

    @Test
    void aDamagedListOfServersIsReportedAndLeft() throws IOException {
        Path file = Files.createDirectories(folder.resolve("history")).resolve("servers.db");
        Files.writeString(file, "damaged ".repeat(100));
        try (TestDatabase database = TestDatabase.empty().withPipeline()) {
            leaveTraces(database.owner(), database);

            assertThat(found(database.owner())).isEqualTo(ALL);
            assertThat(identify(database.owner()).problem()).contains("servers.db is damaged");
            assertThat(file).hasContent("damaged ".repeat(100));
        }
    }

    private AppFolders home() {
        return AppFolders.in(folder);
    }

    private AlertSettings oldSettings(QueueIdentity queue) {
        return new AlertSettings(folder.resolve("alerts"), queue.fileName());
    }

    private Identification identify(Source source) {
        return identify(Profile.of(source));
    }

    private Identification identify(Profile profile) {
        try (QueueConnection connection = QueueConnection.open(profile)) {
            return new KnownServers(home()).identify(connection);
        }
    }

    /** An action, a bucket of history and an alert rule. */
    private void leaveTraces(Source source, TestDatabase database) {
        try (Operator weir = new Operator(folder, source)) {
            weir.act(ActionType.RETRY, Operator.jobs(database, 4));
            try (History history = Stores.history(home(), weir.connection);
                    AlertService alerts = Stores.alerts(home(), weir.connection)) {
                history.add(List.of(bucket(NINE)));
                alerts.settings().save(List.of(BACKLOG), List.of());
            }
        }
    }

    private List<Boolean> found(Source source) {
        return found(Profile.of(source));
    }

    /** Whether it finds the action, the history and the rule. */
    private List<Boolean> found(Profile profile) {
        try (Operator weir = new Operator(folder, profile)) {
            boolean audit = !weir.journal().isEmpty();
            try (History history = Stores.history(home(), weir.connection);
                    AlertService alerts = Stores.alerts(home(), weir.connection)) {
                return List.of(
                        audit,
                        !hours(history).isEmpty(),
                        alerts.settings().rules().contains(BACKLOG));
            }
        }
    }

    private static HistoryBucket bucket(Instant start) {
        return HistoryBucket.at(start, 10, HistoryOrigin.WATCHED)
                .with(Measure.ARRIVALS, 1)
                .build();
    }

    private static List<HistoryBucket> hours(History history) {
        return history.read(NINE, NINE.plusSeconds(3600), Resolution.HOUR);
    }

    private static Source at(ControlledServer server, Source login) {
        return login.with("port", server.superuser().port());
    }

    private static void promote(ControlledServer standby) {
        Jdbi.create(() -> TestDatabase.connect(standby.superuser()))
                .useHandle(handle -> handle.execute("SELECT pg_promote()"));
    }
}
