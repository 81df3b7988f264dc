package weir.ui.failures;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.scene.control.TableColumn;
import org.kordamp.ikonli.feather.Feather;
import weir.jobs.failures.FailureGroup;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.Format;
import weir.ui.kit.Nodes;
import weir.ui.reading.JobTexts;
import weir.ui.reading.LiveRow;
import weir.ui.reading.LiveTables;

/** The columns of the failure groups: those that the queue has. */
final class GroupColumns {
    private static final PseudoClass KILLERS = PseudoClass.getPseudoClass("killers");

    private GroupColumns() {}

    static List<TableColumn<LiveRow<FailureGroup>, FailureGroup>> of(MappedQueue queue, Supplier<Instant> readAt) {
        List<TableColumn<LiveRow<FailureGroup>, FailureGroup>> columns = new ArrayList<>();
        columns.add(LiveTables.column("Error", 480, (cell, group) -> {
            cell.setText(group.title());
            boolean killsWorkers = group.killsWorkers() || group.killedWorkers();
            cell.setGraphic(killsWorkers ? Nodes.icon(Feather.ALERT_OCTAGON, "bad") : null);
            cell.pseudoClassStateChanged(KILLERS, killsWorkers);
        }));
        columns.add(LiveTables.number("Jobs", 80, group -> Format.count(group.count())));
        if (queue.capabilities().slicesBy(Dimension.TENANT)) {
            columns.add(LiveTables.text("Tenants", 200, GroupColumns::tenants));
        }
        if (queue.capabilities().knowsEnqueueTimes() || queue.capabilities().knowsFinishTimes()) {
            // Without a finish time, the row tells only when the job came.
            String seen = queue.capabilities().knowsFinishTimes() ? " seen" : " enqueued";
            columns.add(LiveTables.explained(
                    LiveTables.number("First" + seen, 125, group -> JobTexts.ago(group.first(), readAt.get())),
                    "The oldest job of the group, by the latest time that its row records."));
            columns.add(LiveTables.explained(
                    LiveTables.number("Last" + seen, 125, group -> JobTexts.ago(group.last(), readAt.get())),
                    "The newest job of the group. If that is recent, the failure is still happening."));
        }
        return columns;
    }

    private static String tenants(FailureGroup group) {
        if (group.tenants().isEmpty()) {
            return "";
        }
        int others = group.tenants().size() - 1;
        return group.tenants().getFirst().getKey() + (others == 0 ? "" : " and " + Format.count(others) + " more");
    }
}
