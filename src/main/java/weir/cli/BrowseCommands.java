package weir.cli;

import java.util.List;
import weir.connect.Home;

final class BrowseCommands {
    private BrowseCommands() {}

    static List<Object> all(Home home) {
        return List.of(new FindCommand(home), new QueuesCommand(home));
    }
}
