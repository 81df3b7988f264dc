package weir.ui.overview;

import java.time.Duration;
import javafx.scene.Node;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.RowConstraints;
import org.jspecify.annotations.Nullable;
import weir.model.Capabilities;
import weir.model.Dimension;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** What lies under the Overview's counts: the three time charts, the attempts and the tenants. */
final class OverviewPanels {
    private final OverviewCharts charts;
    private final AttemptsPanel attempts;
    private final @Nullable TenantsPanel tenants;
    private final GridPane root = grid(2, 50, 50);

    OverviewPanels(QueueContext context, OverviewCharts charts, Node targetMenu) {
        this.charts = charts;
        Capabilities queue = context.capabilities();
        attempts = new AttemptsPanel(context.navigation(), queue.countsAttempts());
        tenants = queue.slicesBy(Dimension.TENANT) ? new TenantsPanel(context.navigation()) : null;
        Region corner = attempts.card();
        if (tenants != null) {
            GridPane pair = grid(1, 60, 40);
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

    private static GridPane grid(int rows, double... percentWidths) {
        GridPane grid = Nodes.styled(Nodes.grid(percentWidths), "gaps");
        for (int index = 0; index < rows; index++) {
            RowConstraints row = new RowConstraints();
            row.setPercentHeight(100.0 / rows);
            grid.getRowConstraints().add(row);
        }
        grid.setMinSize(0, 0);
        grid.setPrefSize(0, 0);
        return grid;
    }
}
