package weir.cli;

import java.util.List;
import weir.connect.Home;

final class HealthCommands {
    private HealthCommands() {}

    static List<Object> all(Home home) {
        return List.of(new DoctorCommand(home));
    }
}
