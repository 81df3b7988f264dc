package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.model.JobState;
import weir.scan.Progress;
import weir.testing.TestDatabase;

/** What a preview foresees is what then happens. */
class ForesightTest {
    private static final ActionTarget FAILED = Operator.all(JobState.FAILED);

    @TempDir
    Path home;

    @Test
    void retryAllRevivesTheJobsThatHaveNoLiveTwin() {
        try (TestDatabase database = TestDatabase.empty().execute(TestDatabase.fixture("misread"));
                Operator weir = new Operator(
                        home,
                        Profile.of(database.owner())
                                .withQueue("twins.jobs", null)
                                .withActions(true))) {
            Preview preview = weir.preview(ActionType.RETRY, FAILED);

            assertThat(preview.lines()).extracting(Preview.Line::change).contains("conflict with job 35");
            assertThat(preview.notes()).contains("The unique index jobs_file_idx would refuse 30 jobs.");
            assertThat(weir.apply(preview).outcome().describe()).isEqualTo("4 jobs changed, 30 skipped (30 conflict)");
        }
    }

    /** Six dead jobs, two in each named queue, and a queued one in "ocr". */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE UNIQUE INDEX ON tasks (upper(queue), priority) WHERE status = 'pending' AND payload ? 'file'",
                "CREATE UNIQUE INDEX ON tasks (queue, locked_until) NULLS NOT DISTINCT WHERE status = 'pending'",
                "ALTER TABLE tasks ADD live text GENERATED ALWAYS AS (CASE status WHEN 'pending' THEN queue END) STORED UNIQUE",
                "ALTER TABLE tasks ADD EXCLUDE USING hash (queue WITH =) WHERE (status = 'pending')",
                """
        ALTER TABLE tasks RENAME TO old;
        CREATE TABLE tasks (LIKE old INCLUDING CONSTRAINTS, PRIMARY KEY (id)) PARTITION BY RANGE (id);
        CREATE TABLE live PARTITION OF tasks FOR VALUES FROM (1) TO (5000);
        CREATE UNIQUE INDEX ON live (queue) WHERE status = 'pending';
        CREATE TABLE rest PARTITION OF tasks DEFAULT;
        CREATE INDEX ON tasks (queue, priority DESC, run_at) WHERE status = 'pending';
        INSERT INTO tasks TABLE old; DROP TABLE old CASCADE"""
            })
    void conflictsWithRowsAndBetweenJobsAreForeseen(String index) {
        try (TestDatabase database = TestDatabase.empty().withTasks(1200, 1, 0)) {
            assumeTrue(!index.contains("NULLS NOT")
                    || database.count("SELECT current_setting('server_version_num')::int") >= 150_000);
            database.execute("UPDATE tasks SET queue = 'ocr' WHERE status = 'pending'")
                    .execute(index);
            try (Operator weir = new Operator(
                    home, Profile.of(database.owner()).withQueue("tasks", null).withActions(true))) {
                Preview preview = weir.preview(ActionType.RETRY, FAILED);

                assertThat(preview.lines())
                        .extracting(Preview.Line::change)
                        .contains("conflict with job 1201", "conflict with job 200 of this action");
                assertThat(weir.apply(preview).outcome().describe())
                        .isEqualTo("2 jobs changed, 4 skipped (4 conflict)");
            }
        }
    }

    @Test
    void aPlaceInLineIsTheClaimIndexsWithinTheJobsOwnQueueOrUnknown() {
        try (TestDatabase database = TestDatabase.empty()
                        .withTasks(600, 90, 0)
                        .execute("UPDATE tasks SET priority = -1 WHERE id > 678");
                Operator weir = new Operator(home, database.owner())) {
            ActionTarget dead = new ActionTarget.Jobs(List.of("600"));

            assertThat(weir.preview(ActionType.RETRY, dead).placeInLine().describe(10.0))
                    .isEqualTo("It goes behind 26 and ahead of 4 waiting jobs.");

            database.execute("DROP INDEX tasks_claim");
            try (Operator later = new Operator(home, database.owner())) {
                assertThat(later.preview(ActionType.RETRY, dead).placeInLine().waiting())
                        .isNull();
            }
        }
    }

    @Test
    void jobsOfSeveralNamedQueuesAreGivenNoSinglePlace() {
        try (TestDatabase database = TestDatabase.empty()
                        .withTasks(600, 90, 0)
                        .execute("UPDATE tasks SET priority = -1 WHERE id > 678");
                Operator weir = new Operator(home, database.owner())) {
            assertThat(weir.preview(ActionType.RETRY, FAILED).placeInLine().describe(10.0))
                    .isEqualTo(
                            "They join 3 named queues, each at a place of its own. In all, they go ahead of 12 waiting jobs.");
        }
    }

    @Test
    void theNamedQueueIsSetOffFromTheRestOfATarget() {
        try (TestDatabase database = TestDatabase.empty().withTasks(600, 3, 0);
                Operator weir = new Operator(home, Profile.of(database.owner()).withNamedQueue("ocr"))) {
            ActionTarget timedOut = new ActionTarget.Matching(JobFilter.ALL.withErrorText("Timed"));
            assertThat(weir.preview(ActionType.RETRY, timedOut).target())
                    .endsWith("in the error, in the queue \"ocr\"");
            assertThat(weir.preview(ActionType.RETRY, FAILED).target()).isEqualTo("failed jobs in the queue \"ocr\"");
        }
    }

    @Test
    void jobsThatAreNotDueAreSaidToBeScheduledAndAnUndoForeseesConflicts() {
        try (TestDatabase database = TestDatabase.empty().withTasks(600, 3, 2);
                Operator weir = new Operator(home, database.owner())) {
            database.execute("UPDATE tasks SET run_at = '2100-01-01 12:00:00.5+00' WHERE id = 601");
            assertThat(weir.preview(ActionType.RETRY, new ActionTarget.Jobs(List.of("601")))
                            .lines()
                            .getFirst()
                            .change())
                    .startsWith("not due until 2100-01-01 12:00:00");

            ActionResult cancel = weir.act(ActionType.CANCEL, Operator.all(JobState.SCHEDULED));
            database.execute(
                    "DELETE FROM tasks WHERE id = 603; CREATE UNIQUE INDEX ON tasks (queue) WHERE status = 'pending'");
            Preview undo = weir.actions.previewUndo(cancel.entry().id(), Progress.NONE);

            assertThat(undo.lines())
                    .extracting(Preview.Line::change)
                    .containsExactly("cancelled → scheduled", "conflict with job 604");
        }
    }
}
