package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.db.libpq.Access;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.history.History;
import weir.history.HistoryBucket;
import weir.history.HistoryOrigin;
import weir.history.Measure;
import weir.history.Resolution;
import weir.mapping.QueueConnection;
import weir.service.QueueService;
import weir.service.TeamService;
import weir.store.AppFolders;
import weir.team.TestTeam;
import weir.testing.Cli;
import weir.testing.Link;
import weir.testing.Stores;
import weir.testing.TestDatabase;

class TeamCommandTest {
    private static final String MAPPING = """
            {"version": 1, "name": "ours",
             "jobs": {"table": "jobs", "columns": {"key": "id", "state": "status", "enqueued_at": "created_at"},
                      "states": {"queued": "pending", "running": "processing", "done": "done", "failed": "failed"}},
             "actions": {"cancel": {"delete": true}}}""";

    @AutoClose
    private final TestTeam team = new TestTeam();

    @AutoClose
    private final TestDatabase queue = TestDatabase.empty().execute(TestDatabase.fixture("poller"));

    private final String url = TestDatabase.url(queue.owner());

    @TempDir
    Path folder;

    private Cli run(String person, String... args) {
        return Cli.run(folder.resolve(person), args);
    }

    private Cli succeed(String person, String... args) {
        Cli run = run(person, args);
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run;
    }

    private static String withoutPassword(Source source) {
        return source.toString();
    }

    private void join(String person, String role) {
        Source login = team.login(role);
        succeed(person, "team", "join", withoutPassword(login), "--password-command", "echo " + login.password());
    }

    private Path shareProd(String mapping) throws IOException {
        Path file = Files.writeString(folder.resolve("ours.json"), mapping);
        if (new SavedConnections(AppFolders.in(folder.resolve("maintainer")))
                .all()
                .isEmpty()) {
            join("maintainer", "maintainer");
            succeed(
                    "maintainer",
                    "connections",
                    "add",
                    "prod",
                    withoutPassword(queue.owner().with("options", "-c work_mem=9MB")),
                    "--mapping",
                    file.toString(),
                    "--delivery",
                    "poll",
                    "--actions",
                    "--password-command",
                    "echo " + queue.owner().password());
        }
        succeed("maintainer", "team", "share", "PROD");
        return file;
    }

    private Cli acceptProd(String person, String... more) {
        return succeed(
                person,
                Stream.concat(
                                Stream.of(
                                        "team",
                                        "accept",
                                        "prod",
                                        "--user",
                                        queue.owner().user(),
                                        "--actions",
                                        "--password-command",
                                        "echo " + queue.owner().password()),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    @Test
    void initCanBeRunAgainAndLeavesOtherSchemasAlone() {
        String owner = TestDatabase.url(team.database.owner());
        Cli again = succeed("dba", "team", "init", owner);
        team.database.execute(again.out());
        assertThat(again.err()).contains("Left the schema");

        assertThat(run("dba", "team", "join", url).err()).contains("weir team init");
        queue.execute("CREATE SCHEMA weir; CREATE TABLE weir.theirs ()");
        assertThat(run("dba", "team", "init", url).err()).contains("other tables");
        team.database.execute("UPDATE weir.format SET version = 99");
        assertThat(List.of(run("dba", "team", "init", owner), run("dba", "team", "join", owner)))
                .allSatisfy(refused -> assertThat(refused.err()).contains("from a newer Weir"));
    }

    @Test
    void aReaderCanChangeNothingAndNobodyCanWriteUnderAnothersRole() throws IOException, SQLException {
        shareProd(MAPPING);
        Source reader = team.login("reader");
        assertThat(team.database.rows("""
                SELECT relname FROM pg_class WHERE relnamespace = 'weir'::regnamespace AND CASE relkind
                    WHEN 'r' THEN has_table_privilege('%1$s', oid, 'DELETE, TRUNCATE, TRIGGER')
                               OR has_any_column_privilege('%1$s', oid, 'INSERT, UPDATE, REFERENCES')
                    WHEN 'S' THEN has_sequence_privilege('%1$s', oid, 'USAGE, UPDATE')
                    ELSE has_schema_privilege('%1$s', 'weir', 'CREATE') END""".formatted(reader.user()))).isEmpty();

        String asReader = TestDatabase.url(reader);
        assertThat(run("reader", "alerts", url, "--team", asReader, "--silence", "all")
                        .err())
                .contains("takes the role weir_operator");
        assertThat(run("reader", "team", "import", url, "--team", asReader).err())
                .contains("takes the role weir_recorder");
        assertThat(run("reader", "team", "unshare", "prod", "--team", asReader).err())
                .contains("takes the role weir_maintainer");
        assertThat(run("server", "team", "rules", url, "--target", "1m", "--team", team.url("recorder"))
                        .err())
                .contains("takes the role weir_maintainer");
        try (Connection operator = TestDatabase.connect(team.login("operator"))) {
            for (String sql : List.of(
                    "DELETE FROM weir.actions",
                    "UPDATE weir.responses SET who = 'x'",
                    "INSERT INTO weir.actions (queue, action_id, data, words, keys, role) SELECT id, '', '', '', '{}', 'boss' FROM weir.queues")) {
                assertThatThrownBy(() -> operator.createStatement().execute(sql))
                        .hasMessageContaining("permission denied");
            }
        }
    }

    @Test
    void aSharedMappingNeedsNoTrustFromAMemberAndFollowsItsMaintainer() throws IOException {
        shareProd(MAPPING);
        assertThat(team.database.rows("SELECT data FROM weir.connections").toString())
                .doesNotContain(queue.owner().password(), "echo", "user=", "work_mem", folder.toString());
        join("dana", "operator");
        assertThat(acceptProd("dana").out()).contains(queue.owner().describe(), "Nothing was sent or saved");
        assertThat(run("dana", "status", "prod").err()).contains("No saved connection");
        acceptProd("dana", "--yes");

        shareProd(MAPPING.replace("ours", "ours, revised"));
        succeed("dana", "cancel", "prod", "--job", "7", "--reason", "A duplicate", "--yes");

        JsonNode listed = succeed("maintainer", "audit", "prod", "7", "--json").json();
        assertThat(listed.findValuesAsString("reason")).containsExactly("A duplicate");
        assertThat(succeed("maintainer", "audit", "prod", "nothing like it").out())
                .contains("No action matches");
        assertThat(succeed("dana", "team", "list", "--json").json().findValuesAsString("state"))
                .containsExactly("accepted");
        succeed("dana", "team", "leave");
        assertThat(run(
                                "dana",
                                "cancel",
                                "prod",
                                "--job",
                                "8",
                                "--reason",
                                "Again",
                                "--yes",
                                "--team",
                                team.url("operator"))
                        .err())
                .contains("\"ours, revised\" is read-only until you trust it");
    }

    @Test
    void aMaintainerTrustsTheMappingThatTheyShared() throws IOException {
        shareProd(MAPPING);

        succeed("maintainer", "cancel", "prod", "--job", "7", "--reason", "A duplicate", "--yes");
    }

    @Test
    void aMisspeltFieldIsToldInWeirsOwnWords() throws IOException {
        Path file = Files.writeString(folder.resolve("ours.json"), MAPPING.replace("enqueued_at", "enqueued_as"));

        assertThat(run("maintainer", "connections", "add", "prod", url, "--mapping", file.toString())
                        .err())
                .contains("at \"jobs.columns\": \"enqueued_as\" is not a field. Did you mean \"enqueued_at\"?")
                .doesNotContain("weir.model", "..");
    }

    @Test
    void aChangedRowBringsNoCommandAndMovesNobodysConnection() throws IOException {
        shareProd(MAPPING);
        join("dana", "reader");
        acceptProd("dana", "--yes");
        Profile before = new SavedConnections(AppFolders.in(folder.resolve("dana"))).listed("prod");
        team.database.execute("""
                UPDATE weir.connections SET data = '{"version": 1, "connection": {"name": "prod", "actions": true,
                    "source": "host=127.0.0.1 port=1 dbname=x passfile=/x user=boss", "password_command": "echo theirs",
                    "ssh": "boss@jump", "ssh_config": "/theirs"}}';
                INSERT INTO weir.connections VALUES ('later', '{"version": 2}'), ('file', '{"version": 1,
                    "connection": {"name": "file", "source": "host=db", "mapping": "/some/file.json"}}')""");

        Cli list = succeed("dana", "team", "list");
        assertThat(list.out()).contains("127.0.0.1:1 via jump/x", "leads elsewhere");
        assertThat(list.err()).contains("\"later\" cannot be used", "\"file\" cannot be used");
        succeed("dana", "status", "prod");
        assertThat(new SavedConnections(AppFolders.in(folder.resolve("dana"))).listed("prod"))
                .isEqualTo(before);
        Profile offered = new TeamService(AppFolders.in(folder.resolve("dana")))
                .connections(_ -> {})
                .getFirst()
                .offered();
        assertThat(offered.source().access()).isEqualTo(new Access("jump", null, null));
        assertThat(offered.source().toString())
                .isEqualTo(
                        "dbname=x host=127.0.0.1 port=1 user=" + queue.owner().user());
        assertThat(offered.actions()).isFalse();
    }

    @Test
    void anActionGoesOnWhileTheStoreIsDownAndReachesItLater() throws IOException {
        String mapping = shareProd(MAPPING).toString();
        try (Link link = new Link(team.login("operator"))) {
            succeed(
                    "dana",
                    "team",
                    "join",
                    withoutPassword(link.source()),
                    "--password-command",
                    "echo " + link.source().password());
            acceptProd("dana", "--yes");
            link.leadTo(link.source().with("port", "1"));

            assertThat(succeed("dana", "cancel", "prod", "--job", "7", "--reason", "Meanwhile", "--yes")
                            .err())
                    .contains("does not have this action yet");
            assertThat(succeed("dana", "audit", "prod").err()).contains("Only this computer's actions");

            link.leadTo(team.database.owner());
            succeed("dana", "audit", "prod");
        }
        assertThat(succeed("other", "audit", url, "--mapping", mapping, "--team", team.url("reader"))
                        .out())
                .contains("Meanwhile");
    }

    @Test
    void importedHistoryIsFoundThroughAnotherAddress() throws IOException {
        Instant then = Instant.ofEpochSecond(Instant.now().getEpochSecond() / 3600 * 3600 - 40 * 86_400);
        try (QueueConnection connection = queue.attachAsReader();
                History own = Stores.history(AppFolders.in(folder.resolve("laptop")), connection)) {
            own.add(List.of(HistoryBucket.at(then, 10, HistoryOrigin.WATCHED)
                    .with(Measure.ARRIVALS, 4)
                    .build()));
        }
        succeed("laptop", "team", "import", url, "--team", team.url("maintainer"));

        try (Link tunnel = new Link(queue.reader());
                QueueService other = QueueService.openToRead(
                        AppFolders.in(folder.resolve("other")),
                        Profile.of(tunnel.source()).withTeam(team.login("reader")))) {
            assertThat(other.watcher().history().read(then, then.plusSeconds(1), Resolution.HOUR))
                    .extracting(hour -> hour.total(Measure.ARRIVALS))
                    .containsExactly(40.0);
        }
    }

    @Test
    void aSilenceIsKeptWithNoTeamToo() {
        assertThat(succeed(
                                "alone",
                                "alerts",
                                url,
                                "--silence",
                                " Failing",
                                "--place",
                                "queue a",
                                "--for",
                                "2h",
                                "--note",
                                "Deploying")
                        .out())
                .contains("Failing in queue a is silenced until", ": Deploying");
        assertThat(run("alone", "alerts", url, "--silence", "all", "--for", "31d")
                        .err())
                .contains("from 1s to 30d");
        assertThat(run("alone", "alerts", url, "--acknowledge", "all").err()).contains("No active alert");
        assertThat(succeed("alone", "alerts", url, "--unsilence", "all", "--json")
                        .json()
                        .get("silences"))
                .isEmpty();
    }
}
