package weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import weir.action.AuditTrail;
import weir.action.Operator;
import weir.action.TrustedMappings;
import weir.action.journal.JournalEntry;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.alert.Alert;
import weir.alert.AlertService;
import weir.alert.AlertSettings;
import weir.alert.AlertSignal;
import weir.db.saved.PasswordSource;
import weir.db.saved.Profile;
import weir.db.saved.ProfileColour;
import weir.db.saved.SavedConnections;
import weir.history.History;
import weir.history.HistoryBucket;
import weir.history.Measure;
import weir.history.Resolution;
import weir.identity.KnownServers;
import weir.mapping.QueueConnection;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.MappingFiles;
import weir.model.Delivery;
import weir.model.Dimension;
import weir.scan.Progress;
import weir.store.AppFolders;
import weir.store.JsonFiles;
import weir.testing.Cli;
import weir.testing.Presets;
import weir.testing.Snapshots;
import weir.testing.Stores;
import weir.testing.TestDatabase;
import weir.ui.kit.Preferences;
import weir.ui.kit.Theme;

/** What earlier commits stored, kept in {@code released}, opens whole. A test that names no folder uses {@code 1}. */
class ReleasedFilesTest {
    private static final String QUEUE = "parsing.public.parse_jobs-6012dcf4-f768";
    private static final String LATER_QUEUE = "parsing.public.parse_jobs-530a3e38-11b7";
    private static final String DELETION = "20270102-123837-556df0b2";
    private static final Instant LATER = Instant.parse("2027-01-03T00:00:00Z");

    @TempDir
    Path folder;

    private Path released;
    private AppFolders home;

    @BeforeEach
    void copyTheFirstHome() throws IOException {
        copyTheHomeOf("1");
    }

    private void copyTheHomeOf(String release) throws IOException {
        FileUtils.cleanDirectory(folder.toFile());
        released = Path.of(
                URI.create(getClass().getResource("/released/" + release).toString()));
        Path original = released.resolve("home");
        FileUtils.copyDirectory(original.toFile(), folder.toFile());
        home = AppFolders.in(folder);
    }

    @Test
    void connections() {
        List<Profile> saved = new SavedConnections(home).all();

        assertThat(saved)
                .extracting(Profile::name, Profile::table, Profile::mapping, Profile::queue, Profile::passwordFrom)
                .containsExactly(
                        tuple("prod", "parse_jobs", null, null, PasswordSource.PGPASS),
                        tuple("tasks", null, "pg-boss", "emails", PasswordSource.ASK));
        assertThat(saved)
                .extracting(Profile::actions, Profile::production, Profile::colour)
                .containsExactly(tuple(true, true, ProfileColour.RED), tuple(false, false, ProfileColour.NONE));
        assertThat(saved.getLast().source().toString())
                .contains("dbname=parsing", "host=127.0.0.1", "port=55471", "sslmode=disable", "user=support");
        assertThat(saved.getLast().primary().port()).isEqualTo("55472");
    }

    @Test
    void mappingsKeepEveryKeyAndStayTrusted() {
        assertThat(tree(mapping("every-key.json"))).isEqualTo(json(folder.resolve("every-key.json")));
        assertThat(List.of(mapping("every-key.json"), mapping("poller.json")))
                .allMatch(new TrustedMappings(home)::isGranted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "ed42897"})
    void windowSettings(String release) throws IOException {
        copyTheHomeOf(release);
        Preferences window = new Preferences(home);

        assertThat(window.theme()).isEqualTo(Theme.DARK);
        assertThat(window.isUtc()).isTrue();
        assertThat(window.place()).contains(new Preferences.Place(40, 60, 1280, 800, true));
        assertThat(window.handoffTarget("prod")).hasMinutes(2);
        assertThat(window.range("prod")).contains(Duration.ofHours(24));
        assertThat(window.columns("public.parse_jobs"))
                .containsExactly(
                        new Preferences.Column("Tenant", 140, false), new Preferences.Column("Worker", 90, true));
    }

    @Test
    void alertRulesAndTheWebhook() {
        AlertSettings settings = new AlertSettings(folder.resolve("alerts"), QUEUE);

        assertThat(tree(settings.rules()))
                .containsAll(json(settings.rulesFile()).get("rules"));
        assertThat(settings.routes().getFirst().url().secretUrl()).hasToString("http://127.0.0.1/hooks/weir");
    }

    @Test
    void aQueuesFilesKeepTheirNameAndItsAlertsAreListed() throws IOException {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                QueueConnection connection = database.attachAsReader()) {
            assertThat(KnownServers.byAddress(
                                    new SavedConnections(home).listed("prod").source(), connection.queue())
                            .fileName())
                    .isEqualTo(QUEUE);
            Files.move(
                    folder.resolve("history/" + QUEUE + ".alerts.db"),
                    folder.resolve("history/"
                            + KnownServers.byAddress(connection.profile().source(), connection.queue())
                                    .fileName() + ".alerts.db"));

            AlertService alerts = Stores.alerts(home, connection);
            try (alerts) {
                alerts.accept(new Snapshots().at(0));
            }

            assertThat(alerts.problems()).isEmpty();
            assertThat(alerts.all())
                    .extracting(Alert::signal, Alert::sentence, Alert::outcome)
                    .containsExactly(
                            tuple(
                                    AlertSignal.BACKLOG,
                                    "22 waiting, the oldest for 1m 40s. The limit is 5.",
                                    "cleared after 9s"),
                            tuple(
                                    AlertSignal.EXPIRED_LEASES,
                                    "1 lease expired and not reclaimed.",
                                    "no longer watched after 18s"));
        }
    }

    @ParameterizedTest
    @CsvSource({"1," + QUEUE, "ed42897," + LATER_QUEUE})
    void history(String release, String queue) throws IOException {
        copyTheHomeOf(release);
        assertHistoryIsAsItWasRead(History.at(folder.resolve("history/" + queue + ".db")));
    }

    @Test
    void filesOfAnotherAddressOfTheServerAreFoundWhole() throws IOException {
        copyTheHomeOf("ed42897");
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                QueueConnection connection = database.attachAsReader()) {
            assertThat(KnownServers.byAddress(
                                    new SavedConnections(home).listed("prod").source(), connection.queue())
                            .fileName())
                    .isEqualTo(LATER_QUEUE);
            String localhost = KnownServers.byAddress(database.owner().with("host", "localhost"), connection.queue())
                    .fileName();
            for (Path file : filesIn(folder)) {
                Files.move(
                        file, file.resolveSibling(file.getFileName().toString().replace(LATER_QUEUE, localhost)));
            }

            assertHistoryIsAsItWasRead(Stores.history(home, connection));
            AlertService alerts = Stores.alerts(home, connection);
            try (alerts) {
                alerts.accept(new Snapshots().at(0));
            }
            assertThat(alerts.problems()).isEmpty();
            assertThat(alerts.all())
                    .extracting(Alert::sentence)
                    .containsExactlyInAnyOrder(
                            "74 waiting, the oldest for at least 1m 47s. The limit is 5.",
                            "1 lease expired and not reclaimed.");
            assertThat(tree(alerts.settings().rules()))
                    .containsAll(json(released.resolve("home/alerts/" + LATER_QUEUE + ".json"))
                            .get("rules"));
            assertThat(alerts.settings().routes().getFirst().url().secretUrl())
                    .hasToString("http://127.0.0.1/hooks/weir");
        }
    }

    private void assertHistoryIsAsItWasRead(History history) throws IOException {
        List<String> lines = new ArrayList<>();
        try (history) {
            for (Resolution resolution : Resolution.values()) {
                List<HistoryBucket> buckets = history.read(Instant.EPOCH, LATER, resolution);
                HistoryBucket all = HistoryBucket.merge(buckets.getFirst().start(), 86_400, buckets);
                lines.add(line(
                        "%s: %d from %s, %.1f s, %s, p95 %.1f",
                        resolution,
                        buckets.size(),
                        all.start(),
                        all.covered(),
                        all.origins(),
                        all.waitPercentile(0.95)));
                for (Measure each : Measure.values()) {
                    lines.add(line(
                            "  %s: known %.1f s, total %.1f, peak %.1f",
                            each, all.known(each), all.total(each), all.peak(each)));
                }
            }
            history.shares(Dimension.TENANT, Instant.EPOCH, LATER)
                    .top()
                    .forEach(share -> lines.add(
                            line("%s: waited %.1f s, %.0f arrivals", share.name(), share.waited(), share.arrivals())));
        }
        assertThat(lines).containsSubsequence(Files.readAllLines(released.resolve("read/history.txt")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "ed42897", "bc17983"})
    void theJournalListsWhatItListed(String release) throws IOException {
        copyTheHomeOf(release);
        try (TestDatabase database = TestDatabase.empty().withPipeline()) {
            moveTheJournalTo(database);

            JsonNode listed = Cli.run(folder, "audit", TestDatabase.url(database.owner()), "--json")
                    .json();

            JsonNode before = json(released.resolve("read/audit.json"));
            assertThat(listed).hasSameSizeAs(before);
            for (int i = 0; i < before.size(); i++) {
                ObjectNode expected = ((ObjectNode) before.get(i)).remove(List.of("server", "database"));
                assertThat(listed.get(i).properties()).containsAll(expected.properties());
            }
        }
    }

    @ParameterizedTest(name = "{0}, from the audit table: {1}")
    @CsvSource({
        "1, false, 4, 20270102-123835-d31f551a",
        "1, true, 4, 20270102-123835-d31f551a",
        "ed42897, false, 3, 20270102-182837-82b4dedb",
        "ed42897, true, 3, 20270102-182837-82b4dedb",
        "bc17983, false, 3, 20270102-182924-397a6bce",
        "bc17983, true, 3, 20270102-182924-397a6bce"
    })
    void everyChangeIsReadAndFoundByItsJob(String release, boolean shared, int actions, String bulkRetry)
            throws IOException {
        copyTheHomeOf(release);
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                Operator weir = new Operator(homeWithTheActions(database, shared), database.owner())) {
            AuditTrail audit = weir.actions.audit();

            assertThat(weir.journal()).hasSize(actions).allSatisfy(entry -> {
                List<JsonNode> stored = JsonFiles.MAPPER
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(released.resolve("home/journal/actions/" + entry.id() + ".jsonl"))
                        .readAll();
                assertThat(tree(audit.changes(entry, 100)))
                        .isEqualTo(stored.get(1).get("changes"));
                assertThat(entry.intent().reason())
                        .isEqualTo(stored.getFirst().at("/entry/intent/reason").asString());
            });
            assertThat(audit.touching(List.of(Operator.id(database, "job30")), 9)
                            .entries())
                    .extracting(JournalEntry::id)
                    .containsExactly(bulkRetry);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "ed42897", "bc17983"})
    void actionsThatOnlyTheOldIndexKnowsAreListedAndFoundAlsoAfterARebuild(String release) throws IOException {
        copyTheHomeOf(release);
        List<String> ids = json(released.resolve("read/audit.json")).findValuesAsString("action_id");
        Path keys = filesIn(folder).stream()
                .filter(file -> file.toString().endsWith(".keys"))
                .findFirst()
                .orElseThrow();
        for (String id : ids) {
            Files.delete(folder.resolve("journal/actions/" + id + ".jsonl"));
        }
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                Operator weir = new Operator(homeWithTheActions(database, false), database.owner())) {
            for (int opening = 1; opening <= 2; opening++) {
                assertThat(weir.journal()).extracting(JournalEntry::id).isEqualTo(ids);
                assertThat(weir.actions
                                .audit()
                                .search(Operator.id(database, "job30"), 9)
                                .entries())
                        .extracting(entry -> entry.id() + ".keys")
                        .containsExactly(keys.getFileName().toString());
                String small = Operator.id(database, release.equals("1") ? "job1" : "job6");
                assertThat(weir.actions.audit().touching(List.of(small), 9).entries())
                        .isNotEmpty();
                Files.delete(folder.resolve("journal/index.db"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ed42897", "bc17983"})
    void aSightingStillTimesItsJob(String release) throws IOException {
        copyTheHomeOf(release);
        assertThat(new TrustedMappings(home).isGranted(mapping("poller.json"))).isTrue();
        Profile poller = new SavedConnections(home)
                .listed("prod")
                .withQueue(null, folder.resolve("poller.json").toString())
                .withDelivery(Delivery.POLL);
        try (TestDatabase database = Presets.load("poller").execute("UPDATE jobs SET created_at = '2019-01-01'");
                Operator weir = new Operator(folder, poller.withSources(database.owner(), null));
                Handle utc = database.open()) {
            utc.execute("SET TimeZone = 'UTC'");
            String here = utc.createQuery(
                            "SELECT concat_ws(chr(10), system_identifier, pg_postmaster_start_time(),"
                                    + " current_database(), 'public.jobs', id, xmin) FROM jobs, pg_control_system() WHERE id = 31")
                    .mapTo(String.class)
                    .one();
            // The same sighting, of this server's row and some years ago.
            Path file = folder.resolve("journal/sightings.json");
            Files.writeString(
                    file,
                    Files.readString(file)
                            .replace(
                                    sightingOf(Files.readString(released.resolve("read/sighted.txt"))),
                                    sightingOf(here))
                            .replace("2027-", "2020-"));

            assertThat(weir.act(ActionType.REQUEUE, new ActionTarget.Jobs(List.of("31", "32")))
                            .outcome()
                            .describe())
                    .isEqualTo("1 job changed, 1 skipped (1 start unknown)");
        }
    }

    private static String sightingOf(String lines) {
        return UUID.nameUUIDFromBytes(lines.strip().replace('\n', '\0').getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    @ParameterizedTest(name = "from the audit table: {0}")
    @ValueSource(booleans = {false, true})
    void aJobThatWasDeletedIsPutBackOnlyOnItsOwnServer(boolean shared) throws IOException {
        try (TestDatabase database = Presets.load("poller").execute("DELETE FROM jobs WHERE id = 7");
                Operator weir = new Operator(
                        homeWithTheActions(database, shared),
                        Profile.of(database.owner())
                                .withQueue(null, folder.resolve("poller.json").toString())
                                .withDelivery(Delivery.POLL)
                                .withActions(true))) {
            assertThatThrownBy(() -> weir.actions.previewUndo(DELETION, Progress.NONE))
                    .hasMessageContaining("only to the server that took the action");
            if (shared) {
                return;
            }
            Path log = folder.resolve("journal/actions/" + DELETION + ".jsonl");
            try (Handle utc = database.open()) {
                utc.execute("SET TimeZone = 'UTC'");
                Function<String, String> here = sql ->
                        utc.createQuery("SELECT " + sql).mapTo(String.class).one();
                Files.writeString(
                        log,
                        Files.readString(log)
                                .replace(
                                        "7726188398445273478",
                                        here.apply("system_identifier::text FROM pg_control_system()"))
                                .replace("2027-01-02 12:37:02.32451+00", here.apply("pg_postmaster_start_time()::text"))
                                .replace(
                                        "\"transaction\":757",
                                        "\"transaction\":" + here.apply("pg_current_xact_id()::text")));
            }
            weir.apply(weir.actions.previewUndo(DELETION, Progress.NONE));

            assertThat(Operator.text(database, "SELECT type, payload::text, status FROM jobs WHERE id = 7"))
                    .isEqualTo("summarise, {\"article\": 7}, pending");
        }
    }

    /** One that knows of the released actions either from its journal or from the audit table. */
    private Path homeWithTheActions(TestDatabase database, boolean shared) throws IOException {
        if (shared) {
            database.execute(Files.readString(released.resolve("weir_audit.sql")));
            return folder.resolve("colleague");
        }
        moveTheJournalTo(database);
        return folder;
    }

    /** An action belongs to its queue's address, which is new in each test. */
    private void moveTheJournalTo(TestDatabase database) throws IOException {
        String address = "\"host\":\"%s\",\"port\":\"%s\",\"database\":\"%s\"";
        String then = address.formatted("127.0.0.1", "(55471|56301)", "parsing");
        String now = address.formatted(
                database.owner().host(),
                database.owner().port(),
                database.owner().database());
        for (Path file : filesIn(folder.resolve("journal"))) {
            if (file.toString().endsWith(".jsonl")) {
                Files.writeString(file, Files.readString(file).replaceAll(then, now));
            }
        }
    }

    private Mapping mapping(String file) {
        return MappingFiles.named(folder.resolve(file).toString());
    }

    private static List<Path> filesIn(Path top) throws IOException {
        try (Stream<Path> all = Files.walk(top)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private static JsonNode json(Path file) {
        return JsonFiles.MAPPER.readTree(file);
    }

    /** By way of text, so that numbers have the types that they get from a file. */
    private static JsonNode tree(Object value) {
        return JsonFiles.MAPPER.readTree(JsonFiles.MAPPER.writeValueAsString(value));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String line(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
