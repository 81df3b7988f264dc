package weir.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.alert.Alert;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.demo.ControlledServer;
import weir.history.History;
import weir.history.HistoryBucket;
import weir.history.HistoryOrigin;
import weir.history.HistorySender;
import weir.history.Measure;
import weir.history.Resolution;
import weir.service.QueueService;
import weir.store.AppFolders;
import weir.testing.Cli;
import weir.testing.Jobs;
import weir.testing.Receiver;
import weir.testing.Slow;
import weir.testing.SshServer;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

/** A team as it is rolled out: recorders in processes of their own, a real sshd, and things that die. */
@Slow
class RolloutTest {
    @AutoClose
    private final TestDatabase queue = TestDatabase.empty().withParseJobs(0, 10, TestDatabase.Index.COMPOSITE);

    @AutoClose
    private final Receiver slack = new Receiver();

    @TempDir
    Path folder;

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(90)).pollInterval(Duration.ofMillis(500));
    }

    private Cli succeed(String person, Object... args) {
        Cli run = Cli.run(
                folder.resolve(person),
                Stream.of(args)
                        .flatMap(arg -> arg instanceof List<?> several ? several.stream() : Stream.of(arg))
                        .map(String::valueOf)
                        .toArray(String[]::new));
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run;
    }

    private void alertAboveFiveHundredJobs(TestTeam team) throws IOException {
        Path rules = Files.writeString(folder.resolve("rules.json"), """
                {"version": 1, "rules": [{"signal": "backlog", "above": 500, "hold_seconds": 0, "clear_seconds": 0},
                  {"signal": "stalled", "enabled": false}, {"signal": "unserved", "enabled": false},
                  {"signal": "no_data", "enabled": false}, {"signal": "handoff_age", "enabled": false}]}""");
        succeed(
                "maintainer",
                "team",
                "rules",
                TestDatabase.url(queue.reader()),
                "--set",
                rules,
                "--team",
                team.url("maintainer"));
    }

    /** Gives the role a new password, which is all that its token file then holds. */
    private List<String> issueToken(Source role) throws IOException {
        String token = UUID.randomUUID().toString();
        Path file = Files.writeString(folder.resolve(role.user() + ".token"), token);
        queue.execute("ALTER ROLE " + role.user() + " PASSWORD '" + token + "' VALID UNTIL 'infinity'");
        return List.of("--password-command", "cat '" + file + "'");
    }

    private QueueService openProd(String person) {
        AppFolders home = AppFolders.in(folder.resolve(person));
        return QueueService.open(home, new SavedConnections(home).resolve("prod"));
    }

    @Test
    void oneRecorderAndTwoHomesShareAQueueThroughSshWithTokensThatExpire() throws IOException {
        Source login = queue.role("SELECT, UPDATE ON parse_jobs");
        queue.execute(Jobs.insert(1, "failed", 3, "now()"));
        try (TestTeam team = new TestTeam();
                SshServer sshd = new SshServer(Files.createDirectory(folder.resolve("ssh")))) {
            List<String> ssh = List.of("--ssh", SshServer.NAME, "--ssh-config", sshd.config());
            List<String> token = issueToken(login);
            succeed("maintainer", "connections", "add", "prod", login, ssh, token, "--delivery", "poll");
            succeed("maintainer", "team", "share", "prod", "--team", team.url("maintainer"));
            alertAboveFiveHundredJobs(team);
            for (String person : List.of("recorder", "operator", "reader")) {
                Source member = team.login(person);
                succeed(person, "team", "join", member, ssh, issueToken(member));
                succeed(person, "team", "accept", "prod", "--user", login.user(), ssh, token, "--actions", "--yes");
            }
            Instant dusk = Instant.now().truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(10));
            try (QueueService earlier = openProd("recorder")) {
                // The recorder's own file stands in for a night in which the store could not be reached.
                History own = earlier.watcher().history();
                new HistorySender(own, own).begin(dusk);
                own.add(IntStream.range(0, 8 * 360)
                        .mapToObj(step -> HistoryBucket.at(dusk.plusSeconds(10L * step), 10, HistoryOrigin.WATCHED)
                                .with(Measure.ARRIVALS, 2)
                                .build())
                        .toList());
            }

            try (RecorderProcess recorder = new RecorderProcess(folder.resolve("recorder"), slack, "prod")) {
                recorder.awaitLine("This recorder leads");
                queue.execute("ALTER ROLE " + login.user() + " VALID UNTIL '2000-01-01'");
                issueToken(login);
                sshd.stop();
                sshd.start();
                queue.execute(Jobs.arrive(600));
                recorder.awaitLine("ALERT Backlog");

                try (QueueService window = openProd("reader")) {
                    window.watcher().recordAndListen(_ -> {});
                    patiently()
                            .until(() ->
                                    window.watcher().alerts().all().stream().anyMatch(Alert::isActive));
                    succeed("operator", "alerts", "prod", "--acknowledge", "backlog", "--note", "Adding workers");
                    succeed(
                            "operator",
                            "retry",
                            "prod",
                            "--state",
                            "failed",
                            "--reason",
                            "The parser is mended",
                            "--yes");

                    Alert alert = window.watcher().alerts().all().getFirst();
                    patiently()
                            .untilAsserted(() -> assertThat(window.watcher()
                                            .alerts()
                                            .responses()
                                            .acknowledgementOf(alert))
                                    .hasValueSatisfying(response ->
                                            assertThat(response.byline()).endsWith("Adding workers")));
                    assertThat(succeed("operator", "alerts", "prod", "--json")
                                    .json()
                                    .findValuesAsString("raised"))
                            .containsExactly(alert.raised().toString());
                    assertThat(succeed("reader", "audit", "prod").out()).contains("Retry", "The parser is mended");
                }
                for (String person : List.of("operator", "reader")) {
                    try (QueueService home = openProd(person)) {
                        patiently()
                                .untilAsserted(() -> assertThat(home.watcher()
                                                .history()
                                                .read(dusk, dusk.plus(Duration.ofHours(8)), Resolution.HOUR))
                                        .extracting(hour -> hour.total(Measure.ARRIVALS))
                                        .hasSize(8)
                                        .containsOnly(7200.0));
                    }
                }
                assertThat(slack.texts()).singleElement().asString().contains("ALERT Backlog");
            }
        }
    }

    private static List<HistoryBucket> secondsOf(History history, Instant from) {
        return history.read(from, Instant.now(), Resolution.SECOND).stream()
                .filter(second -> second.origins().contains(HistoryOrigin.WATCHED))
                .toList();
    }

    /** What a recorder wrote to its own file. */
    private List<HistoryBucket> recordedBy(String name, Instant from) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(name).resolve("history"));
                History own = History.at(files.filter(file -> file.toString().matches(".*parse_jobs-[-0-9a-f]+\\.db"))
                        .findFirst()
                        .orElseThrow())) {
            return secondsOf(own, from);
        }
    }

    @Test
    void killingTheTunnelTheRecorderOrTheStoreLosesNoAlertAndNoSecond() throws IOException {
        String url = TestDatabase.url(queue.reader());
        Instant began = Instant.now();
        try (ControlledServer server = TestServer.start(Map.of());
                TestTeam team = new TestTeam(TestDatabase.on(server.superuser()));
                SshServer sshd = new SshServer(Files.createDirectory(folder.resolve("ssh")))) {
            alertAboveFiveHundredJobs(team);
            String store = team.url("recorder");
            try (RecorderProcess tunnelled = new RecorderProcess(
                    folder.resolve("tunnelled"),
                    slack,
                    url,
                    "--team",
                    store,
                    "--ssh",
                    SshServer.NAME,
                    "--ssh-config",
                    sshd.config())) {
                tunnelled.awaitLine("This recorder leads");
                try (RecorderProcess direct =
                        new RecorderProcess(folder.resolve("direct"), slack, url, "--team", store)) {
                    direct.awaitLine("stands by");
                    patiently().until(() -> recordedBy("direct", began).size() > 1);

                    sshd.stop();
                    queue.execute(Jobs.arrive(600));
                    direct.awaitLine("ALERT Backlog");
                    sshd.start();
                    Instant back = Instant.now();
                    patiently()
                            .until(() -> recordedBy("tunnelled", back).size() > 1
                                    && team.database.count("SELECT count(*) FROM weir.alerts WHERE told = 1") == 1);
                }
                queue.execute(Jobs.work(600, "done"));
                tunnelled.awaitLine("OVER Backlog");

                server.stop();
                queue.execute(Jobs.arrive(700));
                tunnelled.awaitLine("ALERT Backlog");
                Instant raised = Instant.now();
                patiently()
                        .until(() -> slack.texts().size() == 3
                                && recordedBy("tunnelled", raised).size() > 1);
                server.resume();
                patiently()
                        .ignoreExceptions()
                        .until(() ->
                                team.database.count("SELECT count(*) FROM weir.alerts WHERE told = 1 AND ended IS NULL")
                                        == 1);

                // The killed recorder's file may hold unsent seconds from when the other had no tunnel.
                try (RecorderProcess restarted =
                                new RecorderProcess(folder.resolve("direct"), slack, url, "--team", store);
                        QueueService reader = QueueService.openToRead(
                                AppFolders.in(folder.resolve("reader")),
                                Profile.of(queue.reader()).withTeam(team.login("reader")))) {
                    restarted.awaitLine("stands by");
                    History teams = reader.watcher().history();
                    patiently().until(() -> secondsOf(teams, raised).size() > 1);
                    patiently().untilAsserted(() -> assertNothingLost(secondsOf(teams, began), began));
                }
                patiently()
                        .untilAsserted(() -> assertThat(
                                        succeed("reader", "alerts", url, "--team", team.url("reader"), "--json")
                                                .json()
                                                .findValuesAsString("cleared"))
                                .containsExactly("false", "true"));
                assertThat(slack.texts())
                        .extracting(text -> text.replaceFirst("(?s).*] (\\w+).*", "$1"))
                        .containsExactly("ALERT", "OVER", "ALERT");
            }
        }
    }

    private void assertNothingLost(List<HistoryBucket> teams, Instant began) throws IOException {
        List<Instant> kept = teams.stream().map(HistoryBucket::start).toList();
        for (String recorder : List.of("tunnelled", "direct")) {
            assertThat(kept)
                    .containsAll(recordedBy(recorder, began).stream()
                            .map(HistoryBucket::start)
                            .filter(second -> !second.isAfter(kept.getLast()))
                            .toList());
        }
        assertThat(teams.stream()
                        .mapToDouble(second -> second.total(Measure.ARRIVALS))
                        .sum())
                .isCloseTo(1300, within(1.0));
    }
}
