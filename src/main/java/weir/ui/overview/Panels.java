package weir.ui.overview;

import java.time.Duration;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.RowConstraints;
import org.jspecify.annotations.Nullable;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.queue.Reading;
import weir.queue.Snapshot;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;

/** What lies under the Overview's counts: the three time charts, the attempts and the tenants. */
final class Panels {
    private final Charts charts;
    private final AttemptsPanel attempts;
    private final @Nullable TenantsPanel tenants;
    private final GridPane root = grid(List.of(50.0, 50.0), 50, 50);

    Panels(Context context, Charts charts, Node targetMenu) {
        this.charts = charts;
        MappedQueue queue = context.attachment().queue();
        attempts = new AttemptsPanel(context.navigation(), queue.has(Field.ATTEMPT));
        tenants = queue.has(Field.TENANT) ? new TenantsPanel(context.navigation()) : null;
        Region corner = attempts.card();
        if (tenants != null) {
            GridPane pair = grid(List.of(60.0, 40.0), 100);
            pair.addRow(0, attempts.card(), tenants.card());
            corner = pair;
        }
        root.addRow(0, charts.flowCard(), charts.unfinishedCard());
        root.addRow(1, charts.handoffCard(targetMenu), corner);
    }

    Node node() {
        return root;
    }

    void show(Snapshot snapshot, Reading reading, Duration handoffTarget) {
        charts.show(snapshot, reading, handoffTarget);
        attempts.show(reading);
        if (tenants != null) {
            tenants.show(reading);
        }
    }

    private static GridPane grid(List<Double> widths, double... heights) {
        GridPane grid = Parts.styled(new GridPane(), "gaps");
        for (double percent : widths) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(percent);
            grid.getColumnConstraints().add(column);
        }
        for (double percent : heights) {
            RowConstraints row = new RowConstraints();
            row.setPercentHeight(percent);
            grid.getRowConstraints().add(row);
        }
        grid.setMinSize(0, 0);
        grid.setPrefSize(0, 0);
        return grid;
    }
}
