package weir.action;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.db.saved.Profile;
import weir.testing.TestDatabase;

/** An empty table of tasks, of whose columns each test maps the ones that it wants. */
abstract class HomeMadeFixture {
    static final String WITH_CANCELLED = ", 'cancelled': 'cancelled'";

    @TempDir
    Path home;

    TestDatabase database;
    Operator weir;

    @BeforeEach
    void create() {
        database = TestDatabase.empty().execute("""
                CREATE TABLE tasks (id int PRIMARY KEY, state text NOT NULL,
                    created timestamptz DEFAULT now() - interval '3 hours',
                    updated timestamptz, started timestamptz, lease timestamptz, attempt int DEFAULT 0);
                CREATE TABLE outbox (task int, created timestamptz DEFAULT now(), published timestamptz)""");
    }

    @AfterEach
    void drop() {
        if (weir != null) {
            weir.close();
        }
        database.close();
    }

    /** Each part is JSON with single quotes that follows other keys, so it starts with a comma. */
    void map(String columns, String states, String rest) {
        String mapping =
                """
                {'version': 1, 'name': 'tasks', 'jobs': {'table': 'tasks',
                 'columns': {'key': 'id', 'state': 'state', 'enqueued_at': 'created'%s},
                 'states': {'queued': 'queued', 'running': 'running', 'done': 'done', 'failed': 'failed'%s}}%s}""".formatted(columns, states, rest.contains("outbox_delivers") ? rest : rest + ", 'delivery': 'poll'");
        if (weir != null) {
            weir.close();
        }
        try {
            Path file = Files.writeString(home.resolve("tasks.json"), mapping.replace('\'', '"'));
            weir = new Operator(
                    home,
                    Profile.of(database.owner())
                            .withQueue(null, file.toString())
                            .withActions(true));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static ActionTarget tasks(String... keys) {
        return new ActionTarget.Jobs(List.of(keys));
    }

    String act(ActionType kind, String... keys) {
        return weir.act(kind, tasks(keys)).outcome().describe();
    }

    String states() {
        return Operator.text(database, "SELECT state FROM tasks ORDER BY id");
    }
}
