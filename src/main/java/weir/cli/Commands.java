package weir.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import weir.action.rules.ActionType;
import weir.service.OpenRequest;
import weir.store.AppFolders;

/** Every command by its name, in the order of the help. None is made until it is wanted. */
final class Commands {
    private Commands() {}

    static Map<String, Supplier<Object>> byName(AppFolders home, Consumer<OpenRequest> window) {
        Map<String, Supplier<Object>> all = new LinkedHashMap<>();
        all.put("demo", () -> new DemoCommand(window));
        all.put("open", () -> new OpenCommand(home, window));
        all.put("status", () -> new StatusCommand(home));
        all.put("watch", () -> new WatchCommand(home));
        all.put("find", () -> new FindCommand(home));
        all.put("queues", () -> new QueuesCommand(home));
        for (ActionType type : ActionType.values()) {
            all.put(type.word(), () -> TargetCommand.of(home, type));
        }
        all.put("undo", () -> new UndoCommand(home));
        all.put("audit", () -> new AuditCommand(home));
        all.put("doctor", () -> new DoctorCommand(home));
        all.put("record", () -> new RecordCommand(home));
        all.put("report", () -> new ReportCommand(home));
        all.put("plan", PlanCommand::new);
        all.put("connections", () -> new ConnectionsCommand(home));
        all.put("detect", () -> new DetectCommand(home));
        all.put("sql", () -> new SqlCommand(home));
        return all;
    }
}
