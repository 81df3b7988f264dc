package weir.jobs.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.Operator;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.jobs.JobFilter;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.scan.Onlooker;
import weir.scan.Progress;
import weir.testing.Cli;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** A write takes no job whose id or name was only typed nearly, whether by an option or by a search. */
class NearMissTest {
    private static final String TABLE = """
            CREATE TABLE jobs (id text PRIMARY KEY, tenant text, filename text, attempt int NOT NULL DEFAULT 0,
                state text NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
                lease_expires timestamptz, enqueued_at timestamptz NOT NULL DEFAULT now());
            INSERT INTO jobs (id, tenant, filename) VALUES
                ('a-1', 'acme-1', 'doc-12.pdf'), ('A-1', 'acme_1', 'doc-120.pdf'), ('a_1', 'Acme-1', 'doc-1299.pdf'),
                ('b', 'zenith', 'in/Doc-3.pdf'), ('c', 'zenith', 'old-doc-3.pdf'), ('d', 'other', 'report (1).pdf');
            """;

    @TempDir
    Path home;

    private final TestDatabase database = TestDatabase.empty();

    @AfterEach
    void drop() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "CREATE INDEX ON jobs (tenant)"})
    void aSearchForATenantMustSpellIt(String index) {
        database.execute(TABLE + index);
        assertRefused(cancelFound("ACME 1"), "the tenant \"Acme-1\" or \"acme-1\" or \"acme_1\"");
        assertRefused(cancelFound("Zenith"), "the tenant \"zenith\"");
        assertThat(cancelFound("zenith").exitCode()).isZero();
        assertThat(cancelled()).isEqualTo("b, c");
    }

    @Test
    void aSearchForAnIdMustSpellIt() {
        database.execute(TABLE);
        assertRefused(cancelFound("A_1"), "the job \"a_1\"");
        assertRefused(cancelFound("a-1"), "the job \"A-1\"");
        assertRefused(cancel("--job", "A_1"), "Did you mean \"A-1\" or \"a-1\" or \"a_1\"?");
        assertThat(cancelFound("a_1").exitCode()).isZero();
        assertThat(cancelled()).isEqualTo("a_1");
    }

    @Test
    void partOfAFileNameIsRefused() {
        database.execute(TABLE);
        assertRefused(cancelFound("oc-129"), "Did you mean \"doc-1299.pdf\"?");
        assertThat(cancelFound("doc-12").err()).contains("Left out", "doc-120.pdf");
        assertThat(cancelled()).isEqualTo("a-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonb", "text"})
    void partOfAPayloadsValueIsRefused(String type) {
        loadPayloads(type);
        for (String part : List.of("atch-2", "batch-", "batch", "Batch 2")) {
            assertRefused(cancelFound(part), "Did you mean \"batch-2\"");
        }

        assertRefused(cancelFound("Blue"), "Did you mean \"Blue Sky\"?");
        assertThat(cancelFound("batch-2").out()).contains("(payload, whole values only)");
        assertThat(cancelled()).isEqualTo("b");
        assertThat(cancelFound("article 17").exitCode()).isZero();
        assertThat(cancelled()).isEqualTo("b, c");
    }

    @Test
    void aPayloadThatIsNotJsonHasWholeValuesToo() {
        database.execute(TABLE + "ALTER TABLE jobs ADD payload text; UPDATE jobs SET payload = 'run: lot-' || id");
        assertRefused(cancelFound("ot-b"), "Did you mean \"lot-b\"?");
        assertThat(cancelFound("lot-b").exitCode()).isZero();
        assertThat(cancelled()).isEqualTo("b");
    }

    @Test
    void allMatchingTakesWhatTheListShowed() {
        loadPayloads("jsonb");
        try (Operator window = new Operator(home, database.owner())) {
            JobFilter listed =
                    JobFilter.ALL.withSearched(JobSearch.find(window.connection, "atch-2", true, Progress.NONE, _ -> {})
                            .all());
            window.act(ActionType.CANCEL, new ActionTarget.Matching(listed));
        }
        assertThat(cancelled()).isEqualTo("b, c");
    }

    @Test
    void aTypedSecretIsNeitherKeptNorCompleted() throws IOException {
        loadPayloads("jsonb");
        Cli part = cancelFound("sk_live_ABC");
        assertRefused(part, "\"***\" matches no whole value");
        assertThat(part.err()).doesNotContain("ABC");
        for (Cli run : List.of(
                cancel("--state", "failed", "--text", "sk_live_ABC123xyz"),
                cancelFound("sk_live_ABC123xyz"),
                cancel("--state", "queued", "--error", "tok_ABC987"),
                Cli.run(home, "audit", TestDatabase.url(database.owner())))) {
            assertThat(run.out()).contains("\"***\"").doesNotContain("ABC");
        }
        assertThat(cancelled()).isEqualTo("c, d");
        try (Stream<Path> files = Files.walk(home)) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                            .doesNotContain("_ABC"));
        }
    }

    private void loadPayloads(String type) {
        database.execute(TABLE + """
                ALTER TABLE jobs ADD payload %s, ADD error text;
                UPDATE jobs SET payload = '{"batch": "batch-2", "name": "Blue Sky"}' WHERE id = 'b';
                UPDATE jobs SET payload = '{"batch": "batch-2-b", "article": 17}', error = 'No: token=tok_ABC987' WHERE id = 'c';
                UPDATE jobs SET payload = '{"api_key": "sk_live_ABC123xyz"}' WHERE id = 'd'""".formatted(type));
    }

    @Test
    void eachEntryOfAListIsAWholeName() {
        database.execute(TABLE);
        assertThat(cancelFound("doc-12\ndoc-3.pdf\nreport (1)").exitCode()).isZero();
        assertThat(cancelled()).isEqualTo("a-1, b, d");
    }

    @Test
    void aListThatNeedsAScanAlsoMeansWholeNames() {
        try (QueueConnection connection = database.execute(TABLE).attachAsReader()) {
            SearchResult found = new JobSearch(
                            connection, Onlooker.STEPPED, "doc-12\ndoc-3.pdf\nport (1).pdf", Progress.NONE, _ -> {})
                    .run(true);
            assertThat(found.hits()).hasSize(6);
            assertThat(found.all().missing()).containsExactly("port (1).pdf");
            List<String> keys = new ArrayList<>();
            new JobReader(connection)
                    .walk(
                            JobFilter.ALL.withSearched(found.all()),
                            Progress.NONE,
                            batch -> batch.forEach(job -> keys.add(job.key())));
            assertThat(keys).containsExactlyInAnyOrder("a-1", "b");
        }
    }

    @Test
    void saysThatAViewHidesThePayloads() {
        try (TestDatabase graphile = Presets.load("graphile-worker");
                QueueConnection owner = Presets.attach(graphile.owner(), null);
                QueueConnection reader = Presets.attach(Presets.reader(graphile), null)) {
            assertThat(JobSearch.unsearched(owner.queue())).isEmpty();
            assertThat(JobSearch.unsearched(reader.queue()))
                    .hasValue("Payloads were not searched: Weir reads graphile_worker.jobs, which does not show them.");
            Cli find = Cli.run(home, "find", TestDatabase.url(reader.profile().source()), "nothing-like-it");
            assertThat(find.err()).contains("Payloads were not searched");
            assertThat(Cli.run(home, "find", "--help").out()).contains("by id, document, tenant, file name");
        }
    }

    @Test
    void partOfACompositeKeyGetsTheWholeSuggested() {
        database.execute("""
                CREATE TABLE jobs (id bigint, created_at timestamptz, attempt int NOT NULL DEFAULT 0,
                    state text NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
                    lease_expires timestamptz, PRIMARY KEY (id, created_at));
                INSERT INTO jobs VALUES (1, '2027-01-01 09:00Z'), (11, '2027-01-01 09:00Z')""");
        String whole = "1/2027-01-01 09:00:00+00";
        assertRefused(cancel("--job", "1"), "No job has the id \"1\". Did you mean \"" + whole + "\"?");
        assertThat(cancel("--job", "2").exitCode()).isEqualTo(3);
        assertThat(cancel("--job", whole).exitCode()).isZero();
        assertThat(cancelFound("11").exitCode()).isZero();
        assertThat(cancelled()).isEqualTo("1, 11");
    }

    private void assertRefused(Cli run, String why) {
        assertThat(run.exitCode()).as(run.toString()).isEqualTo(2);
        assertThat(run.err()).contains(why);
        assertThat(cancelled()).isEmpty();
    }

    private String cancelled() {
        return Operator.text(database, "SELECT id FROM jobs WHERE state = 'cancelled' ORDER BY id::text COLLATE \"C\"");
    }

    private Cli cancelFound(String text) {
        return cancel("--state", "queued", "--text", text);
    }

    private Cli cancel(String... target) {
        Stream<String> command = Stream.of("cancel", TestDatabase.url(database.owner()), "--reason", "a test", "--yes");
        return Cli.run(home, Stream.concat(command, Stream.of(target)).toArray(String[]::new));
    }
}
