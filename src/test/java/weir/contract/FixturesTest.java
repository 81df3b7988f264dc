package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.action.journal.SkipReason;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.action.write.ActionSqlText;
import weir.db.saved.Profile;
import weir.testing.Cli;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** The contract on the queues that have no worker here, and what is particular to each. */
class FixturesTest {
    private static final String INGESTIONS = """
            {"version": 1, "name": "ingestions",
             "jobs": {"table": "ingestions", "columns": {"key": "ingestion_id", "state": "status", "enqueued_at": "created_at"},
               "states": {"queued": ["ACCEPTED", "QUEUED"], "running": "PROCESSING", "done": "READY", "failed": "FAILED"}},
             "outbox": {"table": "pending_publications",
               "columns": {"job": "ingestion_id", "created_at": "created_at", "published_at": "published_at"}},
             "outbox_delivers": true, "actions": {"touch": {"updated_at": "now()"}}}""";
    private static final String POLLER = """
            {"version": 1, "name": "poller", "delivery": "poll", %s
             "jobs": {"table": "jobs", "columns": {"key": "id", "state": "status", "enqueued_at": "created_at"},
               "states": {"queued": "pending", "running": "processing", "done": "done", "failed": "failed"}}}""";
    private static final Truth POLLED = new Truth(
            "jobs t",
            "id",
            "CASE status WHEN 'pending' THEN 'queued' WHEN 'processing' THEN 'running' ELSE status END");

    @TempDir
    Path home;

    private TestDatabase database;
    private Operator weir;

    @AfterEach
    void close() {
        weir.close();
        database.close();
    }

    @Test
    void pipeline() throws IOException {
        Contract contract = open("pipeline", null, new Truth("parse_jobs t", "id", "state"));
        contract.reads();
        contract.acts();
        contract.sparesRunningJobs(Operator.id(database, "job2"));
    }

    @Test
    void aRetriedIngestionIsAcceptedAgainWithANewPublication() throws IOException {
        Contract contract = open("ingestions", INGESTIONS, new Truth("ingestions t", "ingestion_id", """
                CASE status WHEN 'PROCESSING' THEN 'running' WHEN 'READY' THEN 'done' WHEN 'FAILED' THEN 'failed'
                ELSE 'queued' END"""));
        contract.reads();
        database.execute("UPDATE pending_publications SET published_at = now()");
        contract.acts();
        contract.sparesRunningJobs("ing-124");

        assertThat(weir.preview(RETRY, jobs("ing-123")).skips()).containsOnlyKeys("unpublished");
        assertThat(ActionSqlText.of(weir.connection.database(), weir.connection.queue())
                        .text())
                .contains("unpublished: An earlier");
        assertThat(SkipReason.explain("unpublished", weir.connection.queue().mapping()))
                .contains("deliver it twice");
        assertThat(weir.preview(REQUEUE, jobs("ing-123")).skips()).containsOnlyKeys("unpublished");
        database.execute("UPDATE pending_publications SET published_at = now()");
        weir.act(RETRY, jobs("ing-123"));

        assertThat(Operator.text(
                        database,
                        "SELECT status FROM ingestions i JOIN pending_publications p"
                                + " USING (ingestion_id) WHERE ingestion_id = 'ing-123' AND published_at IS NULL"
                                + " AND p.xmin = i.xmin AND updated_at = p.created_at"))
                .isEqualTo("ACCEPTED");
        assertThat(weir.preview(CANCEL, jobs("ing-122")).notes()).anyMatch(note -> note.contains("will still run it"));
    }

    @Test
    void aPollersRunningJobIsRequeuedOnlyPastATimeoutThatRunsFromItsClaim() throws IOException {
        Contract contract = open("poller", POLLER.formatted(""), POLLED);
        database.execute("UPDATE jobs SET created_at = now() - interval '2 hours' WHERE id = 31");
        contract.reads();
        contract.acts();
        contract.sparesRunningJobs("31");

        // Job 31 waited two hours and may have been claimed just now. Its worker does not set updated_at.
        database.execute("""
        ALTER TABLE jobs ADD updated_at timestamptz;
        UPDATE jobs SET created_at = now() - interval '3 hours' WHERE id IN (32, 33);
        UPDATE jobs SET updated_at = CASE id WHEN 32 THEN now() WHEN 33 THEN now() - interval '2 hours' ELSE created_at + interval '1 ms' END""");
        for (String since : List.of(
                "\"created_at\"",
                "\"Created_At\"",
                "{\"sql\": \"j.created_at + interval '1 minute'\"}",
                "\"updated_at\"")) {
            reopen(timedFrom(since, ""));
            for (ActionType kind : weir.possibleActions()) {
                assertThat(weir.act(kind, jobs("31")).outcome().skips())
                        .as(since)
                        .containsOnlyKeys("start unknown");
            }
        }
        database.execute("UPDATE jobs SET updated_at = NULL WHERE id = 31");
        reopen(timedFrom("\"updated_at\", \"set_at_claim\": true", ""));
        Preview preview = weir.preview(REQUEUE, jobs("31", "32", "33"));

        assertThat(preview.notes()).anyMatch(note -> note.contains("Only the timeout says"));
        assertThat(weir.apply(preview).outcome().describe()).isEqualTo("1 job changed, 2 skipped (2 live lease)");
        assertThat(POLLED.states(database)).containsEntry("31", "running").containsEntry("33", "queued");
    }

    @Test
    void withNoEnqueueTimeATimeoutCountsOnlyFromAMappedStart() throws IOException {
        String mapping = timedFrom("\"created_at\"", "");
        open("poller", mapping.replace(", \"enqueued_at\": \"created_at\"", ""), POLLED);
        database.execute("UPDATE jobs SET created_at = now() - interval '2 hours'");
        assertThat(weir.preview(REQUEUE, jobs("31")).skips()).containsOnlyKeys("start unknown");

        reopen(mapping.replace("enqueued_at", "started_at"));
        assertThat(weir.preview(REQUEUE, jobs("31")).changing()).isOne();
    }

    @Test
    void aKeyThatSeveralRowsShareIsRefused() throws IOException {
        open("poller", POLLER.formatted("").replace("\"id\"", "\"type\""), POLLED);

        assertThatThrownBy(() -> weir.preview(CANCEL, jobs("summarise")))
                .hasMessageContaining("cannot tell them apart");
    }

    @Test
    void kestraIsReadOnly() throws IOException {
        Contract contract = open(
                "kestra",
                null,
                new Truth(
                        """
                (SELECT "offset", 'executor' AS reader, consumer_executor AS read FROM queues WHERE type::text ~ 'Execution'
                 UNION ALL SELECT "offset", 'scheduler', consumer_scheduler FROM queues WHERE type::text ~ 'Execution'
                 UNION ALL SELECT "offset", 'worker', consumer_worker FROM queues WHERE type::text ~ 'WorkerJob'
                 UNION ALL SELECT "offset", 'none', NULL FROM queues WHERE type::text ~ 'LogEntry|Trigger') t""",
                        "\"offset\" || '/' || reader",
                        "CASE WHEN read THEN 'done' WHEN NOT read THEN 'queued' ELSE 'other' END"));
        contract.reads();
        contract.refuses("Kestra");
    }

    @Test
    void kestraTwoIsReadOnly() throws IOException {
        Contract contract = open(
                "kestra-2",
                null,
                new Truth("queues t", "\"offset\"", "CASE WHEN type ~ 'follow|killed' THEN 'other' ELSE 'queued' END"));
        contract.reads();
        contract.refuses("Kestra");
    }

    @Test
    void aMappingFileWritesOnlyWithTheFingerprintOfItsPresentContent() throws IOException {
        open("poller", POLLER.formatted(""), POLLED);
        String url = TestDatabase.url(database.owner());
        String file = home.resolve("mapping.json").toString();
        String sql = Cli.run(home, "sql", url, "--mapping", file).out().strip();
        String fingerprint = sql.substring(sql.lastIndexOf(' ') + 1);
        assertThat(sql).contains("SET \"status\" = 'pending'");

        Cli untrusted = Cli.run(home, "retry", url, "--mapping", file, "--job", "36", "--reason", "x", "--yes");
        String[] trusting = {
            "retry", url, "--mapping", file, "--job", "36", "--reason", "x", "--yes", "--trust-mapping", fingerprint
        };
        reopen(POLLER.formatted("\"actions\": {\"touch\": {\"type\": \"'other'\"}},"));
        Cli changed = Cli.run(home, trusting);

        assertThat(List.of(untrusted.exitCode(), changed.exitCode())).containsOnly(2);
        assertThat(untrusted.err()).contains("until you trust it");
        assertThat(changed.err()).contains("may have changed");
        assertThat(POLLED.states(database)).containsEntry("36", "failed");
        reopen(POLLER.formatted("\n"));
        assertThat(Cli.run(home, trusting).exitCode()).isZero();
    }

    @Test
    void aMistakeInAnActionIsNamedAndSqlThatDoesNotReviveIsRolledBack() throws IOException {
        open("poller", withActions("{\"retry\": {\"set\": {\"tipe\": \"NULL\"}}}"), POLLED);
        assertThat(weir.actions.obstacle().orElseThrow()).contains("actions.retry.set", "Did you mean");
        reopen(withActions("{\"retry\": {\"set\": {\"payload\": \"now()\"}}}"));
        assertThat(weir.actions.obstacle().orElseThrow()).contains("actions.retry", "jsonb");
        reopen(withActions("{\"rules\": [{\"when\": \"random() > 2\", \"say\": \"Never.\"}]}"));
        assertThatThrownBy(() -> weir.preview(RETRY, jobs("36"))).hasMessageContaining("volatile");
        reopen(withActions(
                "{\"retry\": {\"set\": {\"status\": \"'done'\"}}, \"cancel\": {\"read_only\": \"Ask Kim.\"}}"));

        assertThat(weir.act(RETRY, jobs("36")).outcome().skips()).containsOnlyKeys("refused");
        assertThat(POLLED.states(database)).containsEntry("36", "failed");
        assertThatThrownBy(() -> weir.preview(CANCEL, jobs("1"))).hasMessage("Ask Kim.");
    }

    @Test
    void aStuckJobThatWasDeletedComesBackQueuedAndNoDeleteCascades() throws IOException {
        open("poller", POLLER.formatted(""), POLLED);
        database.execute("""
        ALTER TABLE jobs ADD claimed_at timestamptz DEFAULT now() - interval '2 hours';
        UPDATE jobs SET created_at = now() - interval '3 hours'""");
        reopen(timedFrom("\"claimed_at\", \"set_at_claim\": true", "\"actions\": {\"cancel\": {\"delete\": true}},"));

        ActionResult cancel = weir.act(CANCEL, jobs("31"));
        assertThat(POLLED.states(database)).doesNotContainKey("31");
        ActionResult undo = weir.undo(cancel);
        assertThat(POLLED.states(database)).containsEntry("31", "queued");
        weir.undo(undo);
        assertThat(POLLED.states(database)).doesNotContainKey("31");

        database.execute("CREATE TABLE results (job bigint REFERENCES jobs ON DELETE CASCADE)");
        assertThatThrownBy(() -> weir.preview(CANCEL, jobs("1"))).hasMessageContaining("would also change results");
    }

    private static String timedFrom(String since, String more) {
        return POLLER.formatted("\"stuck\": {\"since\": " + since + ", \"after\": \"1h\"}," + more);
    }

    private static String withActions(String actions) {
        return POLLER.formatted("\"actions\": " + actions + ",");
    }

    private static ActionTarget jobs(String... keys) {
        return new ActionTarget.Jobs(List.of(keys));
    }

    private Contract open(String fixture, String mapping, Truth truth) throws IOException {
        database = Presets.load(fixture);
        reopen(mapping);
        return new Contract(database, weir, truth);
    }

    private void reopen(String mapping) throws IOException {
        if (weir != null) {
            weir.close();
        }
        String file = mapping == null
                ? null
                : Files.writeString(home.resolve("mapping.json"), mapping).toString();
        weir = new Operator(
                home, Profile.of(database.owner()).withQueue(null, file).withActions(true));
    }
}
