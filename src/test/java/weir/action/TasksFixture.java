package weir.action;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import weir.action.preview.Preview;
import weir.action.rules.ActionRequest;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.scan.Progress;
import weir.testing.TestDatabase;

/**
 * fixtures/tasks.sql as detected. Jobs 1 to 200 have ended, 201 to 206 are reminders, and 207 to 236 wait. A job is in
 * the queue "ocr" if its number is 3 for an ended one, 203 or 206, or 209, 212 and so on up to 236.
 */
abstract class TasksFixture {
    @TempDir
    Path home;

    TestDatabase database;
    Operator weir;

    @BeforeEach
    void create() {
        database = TestDatabase.empty().withTasks(200, 30, 6);
        weir = new Operator(home, database.owner());
    }

    @AfterEach
    void drop() {
        weir.close();
        database.close();
    }

    /** Changes the table, and has Weir detect it anew. */
    void alter(String sql) {
        weir.close();
        weir = new Operator(home, database.execute(sql).owner());
    }

    static ActionTarget tasks(String... keys) {
        return new ActionTarget.Jobs(List.of(keys));
    }

    Preview hold(ActionTarget target, Duration length) {
        return weir.actions.preview(new ActionRequest(ActionType.HOLD, target, length), ZoneOffset.UTC, Progress.NONE);
    }

    String text(String sql) {
        return Operator.text(database, sql);
    }

    String contents() {
        return text("SELECT t::text FROM tasks t ORDER BY id");
    }
}
