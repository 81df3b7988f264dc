package weir.cli;

import java.util.List;
import weir.connect.Home;

final class ActionCommands {
    private ActionCommands() {}

    static List<Object> all(Home home) {
        return List.of(
                new ChangeCommand.Retry(home),
                new ChangeCommand.Requeue(home),
                new ChangeCommand.Cancel(home),
                new UndoCommand(home),
                new SqlCommand(home),
                new AuditCommand(home));
    }
}
