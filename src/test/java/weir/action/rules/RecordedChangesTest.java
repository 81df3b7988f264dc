package weir.action.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.Operator;
import weir.action.PipelineFixture;
import weir.action.journal.JournalEntry;
import weir.action.preview.PlannedChanges;
import weir.action.preview.Preview;
import weir.action.write.ActionResult;
import weir.model.JobState;

/** What is recorded of a change is enough to find it and to undo it. */
class RecordedChangesTest extends PipelineFixture {
    @ParameterizedTest
    @ValueSource(strings = {"NOT DEFERRABLE", "INITIALLY DEFERRED"})
    void rowsThatATriggerWritesAgainInASubtransactionAreRestored(String when) {
        database.execute("""
                CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN
                    UPDATE parse_jobs SET attempt = attempt WHERE id = NEW.id AND pg_trigger_depth() = 1;
                    UPDATE parse_pages SET attempt = attempt WHERE job_id = NEW.id;
                    RETURN NULL;
                EXCEPTION WHEN division_by_zero THEN RETURN NULL; END';
                CREATE CONSTRAINT TRIGGER touch AFTER UPDATE ON parse_jobs WHEN_ FOR EACH ROW EXECUTE FUNCTION touch()""".replace("WHEN_", when));
        String before = contents();

        ActionResult requeue = weir.act(ActionType.REQUEUE, jobs(1, 4));

        assertThat(requeue.outcome().describe()).isEqualTo("2 jobs and 34 pages changed");
        assertThat(weir.undo(requeue).outcome().changed()).isEqualTo(2);
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void anyFileOfABulkActionIsFoundAndNoSecretIsListed() {
        database.execute(weir.actions.audit().installScript())
                .execute("INSERT INTO parse_jobs (id, document_id, state, enqueued_at) SELECT md5('job' || n)::uuid,"
                        + " md5('doc2')::uuid, 'failed', '2020-01-01' FROM generate_series(10, 99) n");
        Preview all = weir.preview(ActionType.RETRY, Operator.all(JobState.FAILED));
        JournalEntry bulk = weir.actions
                .apply(all, "New password=hunter2", Operator.unattended())
                .entry();
        assertThat(bulk.intent().names()).noneMatch(name -> name.contains("invoice-4"));

        try (Operator colleague = new Operator(home.resolve("colleague"), role)) {
            assertThat(colleague.actions.audit().search("Invoice-4.pdf", 9).entries())
                    .hasSize(1);
        }
        database.execute("DROP TABLE weir_audit");
        assertThat(weir.actions.audit().search("Invoice-4.pdf", 9).entries())
                .extracting(entry -> entry.intent().reason())
                .containsExactly("New password=***");
    }

    @Test
    void theStepsOfALargePreviewComeBackFromTheDiskInOrder() {
        PlannedChanges list = new PlannedChanges(home);
        List<PlannedChange> steps = IntStream.range(0, 1234)
                .mapToObj(n ->
                        new PlannedChange(RowVersion.absent("job " + n), null, Move.REINSERT, 0, 0, null, false, null))
                .toList();

        steps.forEach(list::add);

        assertThat(list).containsExactlyElementsOf(steps);
    }
}
