package weir.jobs.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.model.UsageException;
import weir.scan.Onlooker;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.testing.Cli;
import weir.testing.TestDatabase;

class JobSearchTest {
    /** Index lookups are cheap, and a scan of a few thousand rows is not. */
    private static final StepSize TIGHT = new StepSize(45, 8, 64, 70);

    private static TestDatabase pipeline;
    private static QueueConnection connection;

    @BeforeAll
    static void load() {
        pipeline = TestDatabase.empty().withPipeline().execute("""
                UPDATE documents SET filename = U&'Re\\0301sume\\0301 100%_final.PDF', tenant_id = 'Acme GmbH'
                WHERE id = md5('doc5')::uuid;
                UPDATE documents SET filename = 'bell' || chr(27) || '[2J.pdf' WHERE id = md5('doc6')::uuid""");
        connection = pipeline.attachAsReader();
    }

    @AfterAll
    static void drop() {
        connection.close();
        pipeline.close();
    }

    private static String id(String seed) {
        return pipeline.rows("SELECT md5('" + seed + "')::uuid::text AS id")
                .getFirst()
                .get("id")
                .toString();
    }

    private static SearchResult find(QueueConnection on, String text) {
        return JobSearch.find(on, text, true, Progress.NONE, _ -> {});
    }

    private static List<String> keys(SearchResult found) {
        return found.hits().stream().map(hit -> hit.job().key()).toList();
    }

    @Test
    void findsADocumentHoweverItIsPasted() {
        String job = id("job1");
        String document = id("doc1");
        for (String text : List.of(
                job,
                "  “" + job.toUpperCase(Locale.ROOT) + "”\r\n",
                "{" + document + "}",
                document.replace("-", ""),
                "\u200b" + document.replace('-', '‑') + "\u00a0",
                document.substring(0, 20) + "\n" + document.substring(20),
                job.substring(0, 8) + "…",
                "https://app.example/documents/" + document + "?tab=pages#top",
                "https://app.example/search?q=%22" + document.replace("-", "%2D") + "%22",
                "2027-01-04 09:05:01 ERROR worker-3 job_id=" + job + " OCR timed out, 100% sure",
                "Invoice-1.PDF",
                "'invoice 1'",
                "s3://bucket/uploads/invoice-1.pdf",
                "The customer says \"invoice-1.pdf\" is stuck.")) {
            assertThat(keys(find(connection, text))).as(text).containsExactly(job);
        }
    }

    @Test
    void findsSeveralIdsAndNamesThoseThatAreMissing() {
        SearchResult found = find(connection, id("job2") + ",\n" + id("doc3") + "\t" + id("nobody") + ";" + id("job4"));
        assertThat(keys(found)).containsExactlyInAnyOrder(id("job2"), id("job3"), id("job4"));
        assertThat(found.missing()).containsExactly(id("nobody"));
        assertThat(keys(find(connection, "invoice-2.pdf\ninvoice-3.pdf"))).hasSize(2);
    }

    @Test
    void everyIdAndFileNameIsFoundOrReportedMissing() {
        assertThat(keys(find(connection, id("job1") + " invoice-4.pdf")))
                .containsExactlyInAnyOrder(id("job1"), id("job4"));
        for (String between : List.of(", ", " ", ";", "\r\n")) {
            SearchResult found = find(
                    connection,
                    String.join(
                            between,
                            "invoice-2.pdf",
                            "Résumé 100%_final.pdf",
                            "invoice-77.pdf",
                            id("nobody"),
                            "Draft (1).pdf",
                            "voice-3.pdf"));
            assertThat(keys(found)).as(between).containsExactlyInAnyOrder(id("job2"), id("job5"), id("job3"));
            assertThat(found.missing()).containsExactly(id("nobody"));
            assertThat(found.missingFiles()).containsExactly("invoice-77.pdf", "Draft (1).pdf");
        }
        for (String text : List.of(
                "https://app.acme.com/documents/" + id("doc1"),
                "ERROR app.tasks job " + id("job1") + " could not read (invoice-1.pdf), mail ops@acme.com")) {
            assertThat(find(connection, text).missingFiles()).as(text).isEmpty();
        }
    }

    @Test
    void aTenantsStoppedJobsComeFirst() {
        SearchResult found = find(connection, " TENANT-1 ");
        assertThat(found.names()).containsExactly(new Dimension.Value(Dimension.TENANT, "tenant-1"));
        assertThat(keys(found)).containsExactly(id("job1"), id("job4"));
        assertThat(find(connection, "acme").names())
                .containsExactly(new Dimension.Value(Dimension.TENANT, "Acme GmbH"));
        assertThat(new DimensionNames(connection, Dimension.TENANT).resolve(" acme  gmbh", Progress.NONE))
                .isEqualTo("Acme GmbH");
    }

    @Test
    void aTenantIsFoundWhateverPartsItsWords() {
        assertThat(keys(find(connection, "Tenant 1"))).containsExactly(id("job1"), id("job4"));
        assertThat(find(connection, "---").names()).isEmpty();
        assertThat(new DimensionNames(connection, Dimension.TENANT).resolve("acme_gmbh", Progress.NONE))
                .isEqualTo("Acme GmbH");

        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("""
        DROP INDEX documents_tenant_id_idx;
        UPDATE documents SET tenant_id = 'tenant.2' WHERE id = md5('doc2')::uuid""");
                QueueConnection unindexed = database.attachAsReader()) {
            DimensionNames names = new DimensionNames(unindexed, Dimension.TENANT);
            assertThat(names.resolve("Tenant 1", Progress.NONE)).isEqualTo("tenant-1");
            assertThat(names.resolve("Tenant-2", Progress.NONE)).isEqualTo("tenant-2");
            assertThatThrownBy(() -> names.resolve("tenant 2", Progress.NONE)).hasMessageContaining("could be");
        }
    }

    @Test
    void textStaysText() {
        assertThat(keys(find(connection, "résumé 100%_final.pdf"))).containsExactly(id("job5"));
        for (String text :
                List.of("%%%", "inv_ice", "x'; DROP TABLE documents; --", "a\\", ":limit ? {{key}}", "nul\0l")) {
            assertThat(find(connection, text).hits()).as(text).isEmpty();
        }
        assertThatThrownBy(() -> find(connection, " \"\" ")).hasMessageContaining("nothing to search for");
        assertThatThrownBy(() -> find(connection, "x".repeat(100_001))).hasMessageContaining("longer than");
        assertThat(find(connection, "a.1%4".repeat(20_000)).hits()).isEmpty();
    }

    @Test
    void aScanShowsProgressAndNamesAnIndexThatEndsTheNeedForIt() {
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("""
                        INSERT INTO documents SELECT md5('d' || n)::uuid, 't', 'Scan-' || n || '.tif', '' FROM generate_series(1, 4000) n;
                        INSERT INTO parse_jobs (id, document_id, state) SELECT md5('j' || n)::uuid, md5('d' || n)::uuid, 'done'
                        FROM generate_series(1, 4000) n;
                        ANALYZE""");
                QueueConnection large = database.attachAsReader()) {
            SearchResult skipped = new JobSearch(large, TIGHT, "scan-77.tif", Progress.NONE, _ -> {}).run(false);
            assertThat(skipped.hits()).isEmpty();
            assertThat(skipped.skipped().reason()).contains("file name", "public.documents");

            Onlooker onlooker = new Onlooker();
            List<Double> foundAt = new ArrayList<>();
            SearchResult scanned = new JobSearch(large, TIGHT, "scan-77.tif", onlooker, found -> {
                        if (!found.hits().isEmpty()) {
                            foundAt.add((double) onlooker.fractions.size());
                        }
                    })
                    .run(true);
            assertThat(keys(scanned)).containsExactly(id("j77"));
            assertThat(onlooker.fractions).isSorted().hasSizeGreaterThan(2);
            assertThat(foundAt.getFirst()).isLessThan(onlooker.fractions.size());

            onlooker.scans.getFirst().cure().lines().forEach(database::execute);
            Onlooker after = new Onlooker();
            assertThat(keys(new JobSearch(large, TIGHT, "scan-77.tif", after, _ -> {}).run(true)))
                    .containsExactly(id("j77"));
            assertThat(after.scans).isEmpty();
        }
    }

    @Test
    void theSixColumnTableIsScannedOnlyForADocument() {
        try (TestDatabase database = TestDatabase.empty().withParseJobs(4000, 10, TestDatabase.Index.COMPOSITE);
                QueueConnection six = database.attachAsReader()) {
            Onlooker onlooker = new Onlooker();
            assertThat(keys(new JobSearch(six, TIGHT, id("job9"), onlooker, _ -> {}).run(true)))
                    .containsExactly(id("job9"));
            assertThat(onlooker.scans).isEmpty();
            assertThat(keys(new JobSearch(six, TIGHT, id("doc9"), onlooker, _ -> {}).run(true)))
                    .containsExactly(id("job9"));
            assertThat(onlooker.scans.getFirst().cure()).contains("(\"document_id\")");
        }
    }

    @Test
    void numberedJobsAndTenantsThatDifferOnlyInCase() {
        try (TestDatabase database = TestDatabase.empty().execute("""
                        CREATE TABLE parse_jobs (id int PRIMARY KEY, document_id text, state text, attempt int,
                                                 lease_expires timestamptz, enqueued_at timestamptz, tenant_id text);
                        INSERT INTO parse_jobs SELECT n, 'DOC-' || n, 'done', 1, NULL, now(), (ARRAY['acme', 'Acme', 'Beta'])[1 + n % 3]
                        FROM generate_series(1, 50) n""");
                QueueConnection numbered = database.attachAsReader()) {
            assertThat(keys(find(numbered, "7, 8 99999999999"))).containsExactly("7", "8");
            assertThat(keys(find(numbered, "09:05 took 12 s for job 41 on attempt 3")))
                    .containsExactly("41");
            assertThat(keys(find(numbered, "https://app.example/v2/jobs/17?page=3")))
                    .containsExactly("17");
            assertThat(keys(find(numbered, "see doc-23."))).containsExactly("23");
            assertThat(find(numbered, "BETA").hits()).hasSize(17);
            DimensionNames names = new DimensionNames(numbered, Dimension.TENANT);
            assertThat(names.resolve("beta ", Progress.NONE)).isEqualTo("Beta");
            assertThat(names.resolve("Acme", Progress.NONE)).isEqualTo("Acme");
            assertThatThrownBy(() -> names.resolve("ACME", Progress.NONE))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("\"Acme\" or \"acme\"");
        }
    }

    @Test
    void theCommandPrintsATableOrJson(@TempDir Path home) {
        String url = TestDatabase.url(pipeline.reader());
        Cli table = Cli.run(home, "find", url, id("doc1"), id("job6"), id("nobody"), "lost.pdf");
        assertThat(table.exitCode()).isZero();
        assertThat(table.out())
                .contains("invoice-1.pdf", "Partial", "OCR timed out on page 34", "bell")
                .doesNotContain("\033", "PAGE");
        assertThat(table.err()).contains("Not found: " + id("nobody"), "No file is named lost.pdf.");

        Cli json = Cli.run(home, "find", url, "invoice-4.pdf", "--json");
        assertThat(json.json()).hasSize(1);
        assertThat(json.json().get(0).get("id").asString()).isEqualTo(id("job4"));
        assertThat(json.json().get(0).get("attempt").asInt()).isEqualTo(5);
        assertThat(json.json().get(0).get("enqueued_at").asString()).endsWith("Z");
        assertThat(json.json().get(0).get("worker").isNull()).isTrue();
        assertThat(Cli.run(home, "find", url, "nothing-like-it", "--json").json())
                .isEmpty();
        assertThat(Cli.run(home, "find", url, " ").exitCode()).isEqualTo(2);
    }
}
