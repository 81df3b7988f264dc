package weir.ui.failures;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.scene.control.TableColumn;
import org.kordamp.ikonli.feather.Feather;
import weir.browse.FailureGroup;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.queue.Format;
import weir.ui.kit.Parts;
import weir.ui.reading.Line;
import weir.ui.reading.Tables;
import weir.ui.reading.Texts;

/** The columns of the failure groups: those that the queue has. */
final class GroupColumns {
    private static final PseudoClass KILLERS = PseudoClass.getPseudoClass("killers");

    private GroupColumns() {}

    static List<TableColumn<Line<FailureGroup>, FailureGroup>> of(MappedQueue queue, Supplier<Instant> readAt) {
        List<TableColumn<Line<FailureGroup>, FailureGroup>> columns = new ArrayList<>();
        columns.add(Tables.column("Error", 480, (cell, group) -> {
            cell.setText(group.title());
            boolean deadly = group.killsWorkers() || group.killedWorkers();
            cell.setGraphic(deadly ? Parts.icon(Feather.ALERT_OCTAGON, "bad") : null);
            cell.pseudoClassStateChanged(KILLERS, deadly);
        }));
        columns.add(Tables.number("Jobs", 80, group -> Format.count(group.count())));
        if (queue.has(Field.TENANT)) {
            columns.add(Tables.text("Tenants", 200, GroupColumns::tenants));
        }
        if (queue.has(Field.ENQUEUED_AT) || queue.has(Field.FINISHED_AT)) {
            // Without a finish time, the row tells only when the job came.
            String seen = queue.has(Field.FINISHED_AT) ? " seen" : " enqueued";
            columns.add(Tables.explained(
                    Tables.number("First" + seen, 125, group -> Texts.ago(group.first(), readAt.get())),
                    "The oldest job of the group, by the latest time that its row records."));
            columns.add(Tables.explained(
                    Tables.number("Last" + seen, 125, group -> Texts.ago(group.last(), readAt.get())),
                    "The newest job of the group. If that is recent, the failure is still happening."));
        }
        return columns;
    }

    private static String tenants(FailureGroup group) {
        int others = group.tenants().size() - 1;
        return others < 0
                ? ""
                : group.tenants().getFirst().getKey() + (others == 0 ? "" : " and " + Format.count(others) + " more");
    }
}
