package weir.cli;

import java.util.List;
import weir.connect.Home;

final class HistoryCommands {
    private HistoryCommands() {}

    static List<Object> all(Home home) {
        return List.of(new RecordCommand(home));
    }
}
