package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;
import weir.action.journal.ActionOutcome;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.spec.Mapping;
import weir.model.JobState;
import weir.store.JsonFiles;

/** Actions on queues that have more, or less, than the pipeline, and for roles that may do less. */
class SchemasTest extends PipelineFixture {
    @Test
    void aJobIsReallyRevivedAndCountsAsWaitingFromNow() {
        database.execute("ALTER TABLE parse_jobs ADD max_attempts int, ADD ready_at timestamptz;"
                + "UPDATE parse_jobs SET max_attempts = 5, ready_at = enqueued_at WHERE id = " + job(4));
        String before = contents();
        reconnect(Profile.of(role));

        ActionResult retry = weir.act(RETRY, jobs(1, 4));

        assertThat(Operator.text(
                        database,
                        "SELECT max_attempts, ready_at > now() - interval '1 minute' AS fresh FROM parse_jobs"
                                + " WHERE id IN (" + job(1) + ", " + job(4) + ") ORDER BY attempt"))
                .isEqualTo("null, true, 6, true");
        weir.undo(retry);
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void whereTheOutboxDeliversARevivedJobGetsANewRowInTheSameTransaction() throws IOException {
        reconnect(preset(mapping -> mapping.put("delivery", "outbox")));
        assertThat(weir.actions.obstacle().orElseThrow()).contains("GRANT INSERT (\"job_id\", \"created_at\")");
        database.execute("GRANT INSERT ON outbox TO " + role.user());
        database.execute("UPDATE outbox SET published_at = now()");

        weir.act(RETRY, jobs(4));
        weir.undo(weir.act(CANCEL, jobs(6)));

        assertThat(database.count("SELECT count(*) FROM outbox o JOIN parse_jobs j ON j.id = o.job_id"
                        + " AND j.xmin = o.xmin WHERE o.id > 6 AND published_at IS NULL"))
                .isEqualTo(2);
    }

    @Test
    void aLiveLeaseIsCancelledOnlyWhereWorkersHonourItAndIsNotRevivedUnderItsWorker() throws IOException {
        reconnect(preset(mapping -> mapping.put("workers_honour_cancel", true)));

        ActionResult cancel = weir.act(CANCEL, jobs(2));

        assertThat(state(2)).isEqualTo("cancelled");
        assertThat(weir.act(REQUEUE, jobs(2)).outcome().skips()).containsOnlyKeys("live lease");
        assertThat(weir.undo(cancel).outcome().skips()).containsOnlyKeys("live lease");
    }

    @Test
    void withoutACancelledStateCancellingFailsTheJobAndThePreviewSaysSo() {
        database.execute("ALTER TABLE parse_jobs DROP CONSTRAINT parse_jobs_state_check");
        reconnect(Profile.of(role));

        Preview preview = weir.preview(CANCEL, jobs(6));
        weir.apply(preview);

        assertThat(preview.notes()).anyMatch(note -> note.contains("no cancelled state"));
        assertThat(state(6)).isEqualTo("failed");
    }

    @Test
    void aPagesOwnLiveLeaseProtectsItsJob() throws IOException {
        database.execute(
                "ALTER TABLE parse_pages ADD held_until timestamptz;"
                        + "UPDATE parse_pages SET state = 'running', held_until = now() + interval '1 hour' WHERE page_no = 35");
        reconnect(preset(mapping -> mapping.withObject("/pages/columns").put("lease_expires", "held_until")));

        for (ActionType kind : weir.possibleActions()) {
            assertThat(weir.preview(kind, jobs(1)).skips()).containsOnlyKeys("live lease");
        }
    }

    @Test
    void aPageThatAWorkerTakesAfterThePreviewIsLeftToIt() throws IOException {
        database.execute(
                "ALTER TABLE parse_pages ADD held_until timestamptz;"
                        + "UPDATE parse_pages SET state = 'running', held_until = now() - interval '1 hour' WHERE page_no = 35");
        reconnect(preset(mapping -> mapping.withObject("/pages/columns").put("lease_expires", "held_until")));
        List<Preview> previews = List.of(weir.preview(REQUEUE, jobs(1)), weir.preview(CANCEL, jobs(1)));

        database.execute("UPDATE parse_pages SET held_until = now() + interval '1 hour' WHERE page_no = 35");

        previews.forEach(
                preview -> assertThat(weir.apply(preview).outcome().skips()).containsOnlyKeys("moved"));
        assertThat(pageStates()).isEqualTo("done 33, failed 1, queued 177, running 1");
    }

    @Test
    void aCompositeKeyCountsOnceHoweverItsUuidIsSpelled() throws IOException {
        Path mapping = Files.writeString(home.resolve("keyed.json"), """
        {"version": 1, "name": "keyed", "delivery": "poll", "jobs": {"table": "parse_jobs",
         "columns": {"key": ["document_id", "id"], "state": "state"}, "states": {"queued": "queued", "failed": "failed"}}}""");
        reconnect(Profile.of(role).withQueue(null, mapping.toString()));
        String key = Operator.id(database, "doc4") + "/" + Operator.id(database, "job4");

        assertThat(weir.act(RETRY, new ActionTarget.Jobs(List.of(key.toUpperCase(Locale.ROOT))))
                        .outcome()
                        .describe())
                .isEqualTo("1 job changed");
    }

    @Test
    void eachPageMayBeAJobOfItsOwn() {
        database.execute("DROP TABLE parse_pages; ALTER TABLE parse_jobs ADD page_no int;"
                + "DELETE FROM outbox; DELETE FROM parse_jobs;"
                + "INSERT INTO parse_jobs (id, document_id, state, page_no) SELECT md5('job' || n)::uuid,"
                + " md5('doc1')::uuid, CASE WHEN n < 3 THEN 'done' ELSE 'failed' END, n FROM generate_series(1, 4) n");
        reconnect(Profile.of(role));

        assertThat(weir.act(RETRY, pages(3, 9)).outcome().describe())
                .isEqualTo("1 job changed, 1 skipped (1 no such page)");
        assertThat(List.of(state(2), state(3), state(4))).containsExactly("done", "queued", "failed");
        assertThat(weir.act(RETRY, pages()).outcome().changed()).isOne();
    }

    @Test
    void aTableWithOddNamesAnEnumAndNeitherAttemptNorLease() throws IOException {
        database.execute("""
                CREATE TYPE "Phase" AS ENUM ('new', 'busy', 'it''s bad');
                CREATE TABLE "My Tasks" ("No" bigint PRIMARY KEY, "state: now" "Phase", seen timestamptz DEFAULT now());
                INSERT INTO "My Tasks" VALUES (1, 'it''s bad'), (2, 'busy'), (3, NULL)""");
        Path mapping = Files.writeString(home.resolve("tasks.json"), """
                {"version": 1, "name": "tasks", "delivery": "poll", "jobs": {"table": "\\"My Tasks\\"",
                 "columns": {"key": "No", "state": "state: now", "enqueued_at": "seen"},
                 "states": {"queued": "new", "running": "busy", "failed": "it's bad"}}}""");
        reconnect(Profile.of(database.owner()).withQueue(null, mapping.toString()));
        ActionTarget all = new ActionTarget.Jobs(List.of("001", "2", "3"));
        String states = "SELECT \"state: now\" FROM \"My Tasks\" ORDER BY \"No\"";

        Preview stale = weir.preview(REQUEUE, all);
        ActionResult requeue = weir.act(REQUEUE, all);

        assertThat(requeue.outcome().skips()).isEqualTo(Map.of("running", 1, "unknown state", 1));
        assertThat(Operator.text(database, states)).isEqualTo("new, busy, null");
        weir.undo(requeue);
        assertThat(Operator.text(database, states)).isEqualTo("it's bad, busy, null");
        assertThat(weir.apply(stale).outcome().skips()).containsKey("moved");
        assertThatThrownBy(() -> weir.preview(RETRY, new ActionTarget.Pages("1", Set.of(1))))
                .hasMessageContaining("neither a pages table");
        assertThatThrownBy(() -> weir.preview(RETRY, new ActionTarget.Document("1")))
                .hasMessageContaining("\"document\"");
    }

    @Test
    void theGrantsThatWeirNamesAreEnough() {
        Source partly = database.role("SELECT ON ALL TABLES IN SCHEMA public", "UPDATE (state) ON parse_jobs");
        database.execute("ALTER TABLE parse_pages ENABLE ROW LEVEL SECURITY;"
                + "CREATE POLICY reads ON parse_pages FOR SELECT USING (true)");
        reconnect(Profile.of(partly));
        String obstacle = weir.actions.obstacle().orElseThrow();
        assertThatThrownBy(() -> weir.act(RETRY, pages(34))).hasMessage(obstacle);

        database.execute(obstacle.substring(obstacle.indexOf("GRANT")));

        assertThat(weir.actions.obstacle()).isEmpty();
        assertThat(weir.act(RETRY, pages(34)).outcome().pages()).isOne();
    }

    @Test
    void aRoleThatCannotSeeThePagesOrIsKeptReadOnlyMayNotAct() {
        reconnect(Profile.of(database.role("SELECT, UPDATE ON parse_jobs")));
        assertThatThrownBy(() -> weir.act(RETRY, jobs(1))).hasMessageContaining("without its pages");

        database.execute("ALTER ROLE " + role.user() + " SET default_transaction_read_only = on");
        reconnect(Profile.of(role));
        assertThat(weir.actions.obstacle().orElseThrow()).contains("default_transaction_read_only");
    }

    @Test
    void rowsThatAPolicyOrATriggerSilentlyKeepsAreReportedNotCounted() {
        database.execute("""
                ALTER TABLE parse_jobs ENABLE ROW LEVEL SECURITY;
                CREATE POLICY reads ON parse_jobs FOR SELECT USING (true);
                CREATE POLICY writes ON parse_jobs FOR UPDATE USING (attempt < 5);
                CREATE FUNCTION ignore() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
                CREATE TRIGGER keep BEFORE UPDATE ON parse_pages FOR EACH ROW WHEN (OLD.page_no = 9)
                    EXECUTE FUNCTION ignore()""");
        reconnect(Profile.of(role));

        ActionOutcome outcome = weir.act(REQUEUE, jobs(1, 4, 5)).outcome();

        assertThat(outcome.describe()).isEqualTo("1 job changed, 2 skipped (1 locked or denied, 1 refused)");
        assertThat(List.of(state(1), state(4), state(5))).containsExactly("partial", "failed", "queued");
        assertThat(pageStates()).isEqualTo("done 33, failed 1, queued 178");
    }

    @Test
    void oneJobThatBreaksAConstraintAtCommitDoesNotHoldUpTheRest() {
        database.execute("UPDATE parse_jobs SET document_id = md5('doc6')::uuid WHERE id = " + job(4));
        Preview preview = weir.preview(REQUEUE, Operator.all(JobState.FAILED, JobState.DONE, JobState.PARTIAL));
        database.execute("ALTER TABLE parse_jobs ADD EXCLUDE (document_id WITH =) WHERE (state = 'queued')"
                + " DEFERRABLE INITIALLY DEFERRED");

        ActionResult result = weir.apply(preview);

        assertThat(result.outcome().describe()).isEqualTo("2 jobs and 34 pages changed, 1 skipped (1 refused)");
        assertThat(result.outcome().problem()).contains("exclusion constraint");
        assertThat(weir.actions.audit().changes(result.entry(), 10)).hasSize(2);
    }

    private Profile preset(Consumer<ObjectNode> change) throws IOException {
        ObjectNode mapping =
                (ObjectNode) JsonFiles.MAPPER.readTree(Mapping.class.getResourceAsStream("presets/parse-jobs.json"));
        change.accept(mapping);
        Path file = Files.writeString(home.resolve("mapping.json"), mapping.toString());
        return Profile.of(role).withQueue(null, file.toString());
    }

    private void reconnect(Profile profile) {
        weir.close();
        weir = new Operator(home, profile.withActions(true));
    }
}
