package weir.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.health.Examination.fact;
import static weir.health.Examination.mend;
import static weir.health.Examination.only;
import static weir.health.Examination.outcome;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.db.libpq.Source;
import weir.health.CheckOutcome.Status;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;

class IndexChecksTest {
    @AutoClose
    final TestDatabase database = TestDatabase.empty();

    final Source owner = database.owner();

    @Test
    void oneIndexMendsBothClaimingAndCounting() {
        database.withParseJobs(2000, 100, Index.NONE);
        assertThat(only(outcome(owner, HealthCheck.COUNTING_INDEX)).mend().statements())
                .isEmpty();

        HealthFinding finding =
                mend(database, database.reader(), HealthCheck.CLAIM_INDEX).getFirst();

        assertThat(finding.severity()).isEqualTo(Severity.WARNING);
        assertThat(fact(finding, "Rows, estimated")).isEqualTo(2160L);
        assertThat(finding.mend().statements())
                .containsExactly("CREATE INDEX CONCURRENTLY ON public.parse_jobs (\"state\", \"enqueued_at\");");
        assertThat(outcome(owner, HealthCheck.COUNTING_INDEX).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void aPartialIndexServesTheWorkersButNotTheCounts() {
        database.withParseJobs(2000, 100, Index.PARTIAL);

        assertThat(outcome(owner, HealthCheck.CLAIM_INDEX).status()).isEqualTo(Status.PASSED);
        assertThat(mend(database, owner, HealthCheck.COUNTING_INDEX).getFirst().severity())
                .isEqualTo(Severity.NOTICE);
    }

    @Test
    void anIndexOfQueuedJobsAloneLeavesExpiredLeasesToAScan() {
        database.withParseJobs(2000, 100, Index.NONE)
                .execute("CREATE INDEX ON parse_jobs (enqueued_at) WHERE state = 'queued'");

        assertThat(mend(database, owner, HealthCheck.CLAIM_INDEX).getFirst().title())
                .contains("expired leases");
    }

    @Test
    void anIndexOnTheTimeAloneIsNoClaimIndex() {
        database.withParseJobs(2000, 100, Index.NONE).execute("CREATE INDEX ON parse_jobs (enqueued_at)");

        assertThat(outcome(owner, HealthCheck.CLAIM_INDEX).status()).isEqualTo(Status.FOUND);
    }

    @Test
    void aSmallTableHearsOnlyOfItsClaimIndexAndQuietly() {
        database.withParseJobs(500, 10, Index.NONE);

        HealthReport report = Examination.of(owner, HealthThresholds.USUAL);

        assertThat(only(report.outcomes().get(HealthCheck.CLAIM_INDEX)).severity())
                .isEqualTo(Severity.NOTICE);
        assertThat(report.passed()).containsKeys(HealthCheck.COUNTING_INDEX, HealthCheck.SEARCH_INDEXES);
    }

    @Test
    void findsEverySearchAndOutboxIndexThatIsMissing() {
        database.withPipeline().execute("""
                DROP INDEX documents_tenant_id_idx, parse_jobs_document_id_idx, outbox_created_at_idx;
                ALTER TABLE parse_pages DROP CONSTRAINT parse_pages_pkey;
                ALTER TABLE documents ALTER filename TYPE varchar(200);
                INSERT INTO documents SELECT md5('more' || n)::uuid, 't', n || '.pdf', '' FROM generate_series(1, 200) n;
                INSERT INTO parse_jobs (id, document_id, state) SELECT id, id, 'done' FROM documents;
                INSERT INTO outbox (job_id, published_at) SELECT id, now() FROM parse_jobs;
                ANALYZE""");

        assertThat(mend(database, owner, HealthCheck.SEARCH_INDEXES))
                .extracting(HealthFinding::title)
                .containsExactly(
                        "No index finds a document's jobs in public.parse_jobs",
                        "No index finds a tenant's jobs in public.documents",
                        "No index finds a file by its name in public.documents",
                        "No index finds a job's pages in public.parse_pages");
        assertThat(mend(database, owner, HealthCheck.OUTBOX_INDEX)).hasSize(1);

        database.execute("DROP INDEX documents_lower_idx; CREATE EXTENSION pg_trgm;"
                + " CREATE INDEX ON documents USING gin (filename gin_trgm_ops)");
        assertThat(outcome(owner, HealthCheck.SEARCH_INDEXES).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void rebuildsAnIndexWhoseBuildFailed() {
        database.withParseJobs(2000, 100, Index.NONE);
        assertThatThrownBy(() -> database.execute(
                        "CREATE INDEX CONCURRENTLY \"Claim it\" ON parse_jobs (state, enqueued_at, (1 / attempt))"))
                .hasMessageContaining("division by zero");
        database.execute("UPDATE parse_jobs SET attempt = 1 WHERE attempt = 0");
        assertThat(outcome(owner, HealthCheck.CLAIM_INDEX).status()).isEqualTo(Status.FOUND);

        assertThat(mend(database, owner, HealthCheck.INVALID_INDEXES).getFirst().title())
                .isEqualTo("The index public.\"Claim it\" is invalid");

        assertThat(outcome(owner, HealthCheck.CLAIM_INDEX).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void everyStatementSurvivesAwkwardNames() {
        database.withParseJobs(2000, 100, Index.NONE).execute("""
                CREATE SCHEMA "Our 100%s; stuff";
                ALTER TABLE parse_jobs RENAME state TO "State";
                ALTER TABLE parse_jobs SET UNLOGGED, SET (autovacuum_enabled = off);
                ALTER TABLE parse_jobs SET SCHEMA "Our 100%s; stuff";
                ALTER TABLE "Our 100%s; stuff".parse_jobs RENAME TO "it's ""jobs""\"""");

        for (HealthCheck check : List.of(
                HealthCheck.CLAIM_INDEX,
                HealthCheck.SEARCH_INDEXES,
                HealthCheck.UNLOGGED_TABLES,
                HealthCheck.AUTOVACUUM)) {
            assertThat(mend(database, owner, check)).hasSize(1);
        }
    }

    @Test
    void indexesOnlyThePartitionsThatLackItAndLetsTheParentAdoptThem() {
        database.withParseJobs(2000, 100, Index.NONE).execute("""
                ALTER TABLE parse_jobs RENAME TO plain;
                CREATE TABLE parse_jobs (LIKE plain) PARTITION BY RANGE (enqueued_at);
                CREATE TABLE old PARTITION OF parse_jobs FOR VALUES FROM (MINVALUE) TO ('yesterday');
                CREATE TABLE recent PARTITION OF parse_jobs DEFAULT PARTITION BY HASH (id);
                CREATE TABLE recent_0 PARTITION OF recent FOR VALUES WITH (MODULUS 2, REMAINDER 0);
                CREATE TABLE recent_1 PARTITION OF recent FOR VALUES WITH (MODULUS 2, REMAINDER 1);
                INSERT INTO parse_jobs TABLE plain;
                DROP TABLE plain;
                CREATE INDEX ON old (state, enqueued_at);
                ANALYZE""");

        assertThat(mend(database, owner, HealthCheck.CLAIM_INDEX)
                        .getFirst()
                        .mend()
                        .statements())
                .containsExactly(
                        "CREATE INDEX CONCURRENTLY ON public.recent_0 (\"state\", \"enqueued_at\");",
                        "CREATE INDEX CONCURRENTLY ON public.recent_1 (\"state\", \"enqueued_at\");",
                        "CREATE INDEX ON public.parse_jobs (\"state\", \"enqueued_at\");");

        assertThat(database.count("SELECT count(*) FROM pg_indexes WHERE tablename IN ('old', 'recent_0', 'recent_1')"))
                .isEqualTo(3);
        assertThat(outcome(owner, HealthCheck.INVALID_INDEXES).status()).isEqualTo(Status.PASSED);
    }

    @Test
    void aPartitionOfWaitingJobsNeedsOnlyAnIndexOnTheTime() {
        database.withParseJobs(2000, 100, Index.NONE).execute("""
                ALTER TABLE parse_jobs RENAME TO plain;
                CREATE TABLE parse_jobs (LIKE plain) PARTITION BY LIST (state);
                CREATE TABLE live PARTITION OF parse_jobs FOR VALUES IN ('queued', 'running');
                CREATE TABLE settled PARTITION OF parse_jobs DEFAULT;
                INSERT INTO parse_jobs TABLE plain;
                DROP TABLE plain""");
        assertThat(outcome(owner, HealthCheck.CLAIM_INDEX).status()).isEqualTo(Status.FOUND);

        database.execute("CREATE INDEX ON live (enqueued_at)");

        assertThat(outcome(owner, HealthCheck.CLAIM_INDEX).status()).isEqualTo(Status.PASSED);
    }
}
