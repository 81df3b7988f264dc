package weir.ui.alert;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.ZoneId;
import java.util.List;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import weir.alert.Alert;
import weir.report.ReviewWording;
import weir.ui.kit.DropDown;
import weir.ui.kit.Nodes;

/** The newest alerts, under the bell. */
final class AlertList extends DropDown {
    private static final int MAX_LISTED = 100;

    private final VBox list = Nodes.vbox("alert-list");

    AlertList(String queue, Runnable editRules) {
        ScrollPane scroll = Nodes.styled(Nodes.scrolling(list), "alert-scroll");
        // A scroll pane's preferred height ignores text that wraps.
        scroll.prefViewportHeightProperty().bind(list.heightProperty());
        Button rules = Nodes.button("Rules and routes…", editRules, Styles.SMALL);
        rules.addEventFilter(ActionEvent.ACTION, _ -> hide());
        rules.setId("alert-rules");
        HBox heading = Nodes.hbox("alert-line", Nodes.label("Alerts", "strong"), new Spacer(), rules);
        setPanel(Nodes.vbox("alert-panel", heading, Nodes.paragraph(queue, "muted", "small"), scroll), "alert.css");
        setAnchorLocation(AnchorLocation.CONTENT_TOP_RIGHT);
    }

    void fill(List<String> problems, List<Alert> alerts, ZoneId zone) {
        List<Node> rows = list.getChildren();
        rows.clear();
        problems.forEach(problem -> rows.add(Nodes.paragraph(problem, "warn")));
        alerts.stream().limit(MAX_LISTED).forEach(alert -> rows.add(row(alert, zone)));
        if (alerts.isEmpty()) {
            rows.add(Nodes.paragraph(
                    "No alerts so far. A rule raises one once its trouble has lasted a while."
                            + " Weir checks them while this window is open or \"weir record\" runs.",
                    "muted"));
        }
    }

    private static Node row(Alert alert, ZoneId zone) {
        HBox line = new HBox(
                Nodes.label(alert.title(), "strong"),
                Nodes.unshrinkable(alert.outcome(), alert.isActive() ? "bad" : "muted", "small"),
                new Spacer(),
                Nodes.unshrinkable(ReviewWording.moment(alert.raised().toEpochMilli(), zone), "muted", "small"));
        return Nodes.vbox("alert-row", Nodes.styled(line, "alert-line"), Nodes.paragraph(alert.sentence()));
    }
}
