package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import weir.action.Operator;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** A library's fixture with Weir attached. Jobs are chosen by a SQL condition on their rows. */
record PlayedQueue(PlayedLibrary library, TestDatabase database, Operator weir) implements AutoCloseable {
    /** The setup is run before Weir connects. */
    static PlayedQueue open(Path home, PlayedLibrary library, String... setup) {
        TestDatabase database = Presets.load(library.preset());
        Stream.of(setup).forEach(database::execute);
        return new PlayedQueue(library, database, new Operator(home, database.owner()));
    }

    Contract contract() {
        return new Contract(database, weir, library.truth);
    }

    ActionTarget job(String condition) {
        return new ActionTarget.Jobs(List.of(library.truth.keyWhere(database, condition)));
    }

    Preview preview(ActionType type, String condition) {
        return weir.preview(type, job(condition));
    }

    /** The words under which the action would skip the job. */
    Set<String> skips(ActionType type, String condition) {
        return preview(type, condition).skips().keySet();
    }

    ActionResult change(ActionType type, String condition) {
        ActionResult result = weir.act(type, job(condition));
        assertThat(result.outcome().describe()).isEqualTo("1 job changed");
        return result;
    }

    String text(String sql) {
        return Operator.text(database, sql);
    }

    /** The payloads that a listener on the channel gets from the action, with no spaces. */
    List<String> heard(String channel, Runnable action) throws SQLException {
        try (Connection listener = TestDatabase.connect(database.owner());
                Statement statement = listener.createStatement()) {
            statement.execute("LISTEN \"" + channel + "\"");
            action.run();
            // Notifications come in the order of their commits, so this one ends the wait.
            statement.execute("NOTIFY \"" + channel + "\"");
            return Stream.of(listener.unwrap(PGConnection.class).getNotifications())
                    .map(notification -> notification.getParameter().replace(" ", ""))
                    .filter(payload -> !payload.isEmpty())
                    .toList();
        }
    }

    @Override
    public void close() {
        weir.close();
        database.close();
    }
}
