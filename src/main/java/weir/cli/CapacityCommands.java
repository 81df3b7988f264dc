package weir.cli;

import java.util.List;
import weir.connect.Home;

final class CapacityCommands {
    private CapacityCommands() {}

    static List<Object> all(Home home) {
        return List.of(new PlanCommand(), new ReportCommand(home));
    }
}
