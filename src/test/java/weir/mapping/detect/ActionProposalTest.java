package weir.mapping.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.db.Database;
import weir.model.Answers;
import weir.model.JobState;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** What a detected mapping may write. */
class ActionProposalTest {
    @Test
    void aProposalForALibrarysTableNamesItsPresetAndOnlyReads() {
        try (TestDatabase owner = Presets.load("pg-boss");
                Database database = Database.open(owner.owner())) {
            assertThat(MappingDetector.detect(database, "pgboss.job", Answers.NONE)
                            .orElseThrow()
                            .readable()
                            .readOnly())
                    .contains("--mapping pg-boss");
        }
    }

    @Test
    void aRetryFreesTheHolderOfALeaseAndItsUndoNamesItAgain(@TempDir Path home) {
        try (TestDatabase database = TestDatabase.empty().execute("""
                        CREATE TABLE tasks (id serial PRIMARY KEY, status text NOT NULL, locked_by text,
                            locked_until timestamptz, created_at timestamptz NOT NULL DEFAULT now());
                        INSERT INTO tasks (status, locked_by) VALUES ('pending', NULL), ('done', 'w1'), ('failed', 'w2')""");
                Operator weir = new Operator(home, database.owner())) {
            String holder = "SELECT locked_by FROM tasks WHERE id = 3";

            ActionResult retry = weir.act(ActionType.RETRY, Operator.all(JobState.FAILED));
            assertThat(Operator.text(database, holder)).isEqualTo("null");
            weir.undo(retry);
            assertThat(Operator.text(database, holder)).isEqualTo("w2");
        }
    }

    @Test
    void aCancelThatOnlyFailsAJobWarnsOfItsRemainingAttempts(@TempDir Path home) {
        try (TestDatabase database = TestDatabase.empty().execute("""
                        CREATE TABLE tasks (id serial PRIMARY KEY, status text NOT NULL, attempts int NOT NULL DEFAULT 1,
                            max_attempts int NOT NULL DEFAULT 3, locked_until timestamptz, created_at timestamptz NOT NULL DEFAULT now());
                        INSERT INTO tasks (status) VALUES ('pending'), ('done'), ('failed')""");
                Operator weir = new Operator(home, database.owner())) {
            assertThat(weir.preview(ActionType.CANCEL, Operator.all(JobState.QUEUED))
                            .notes())
                    .anyMatch(note -> note.startsWith("Attempts remain for 1 job"));
        }
    }
}
