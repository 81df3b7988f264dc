package weir.ui.alert;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.ZoneId;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import weir.alert.Alert;
import weir.report.Words;
import weir.ui.kit.Parts;

/** The newest alerts, under the bell. */
final class AlertList extends Popup {
    private static final int MOST_LISTED = 100;

    private final VBox list = Parts.styled(new VBox(), "alert-list");

    AlertList(String queue, Runnable editRules) {
        ScrollPane scroll = Parts.styled(new ScrollPane(list), "alert-scroll");
        scroll.setFitToWidth(true);
        // The pane would not count on its text wrapping.
        scroll.prefViewportHeightProperty().bind(list.heightProperty());
        Button rules = Parts.button("Rules and webhook…", editRules, Styles.SMALL);
        rules.setId("alert-rules");
        HBox heading = Parts.styled(new HBox(Parts.label("Alerts", "strong"), new Spacer(), rules), "alert-line");
        VBox panel = Parts.styled(new VBox(heading, Parts.paragraph(queue, "muted", "small"), scroll), "alert-panel");
        Parts.addStylesheet(panel, AlertList.class, "alert.css");
        getContent().add(panel);
        setAutoHide(true);
        setAnchorLocation(AnchorLocation.CONTENT_TOP_RIGHT);
    }

    void showUnder(Node bell) {
        Bounds bounds = bell.localToScreen(bell.getLayoutBounds());
        show(bell.getScene().getWindow(), bounds.getMaxX(), bounds.getMaxY() + 4);
    }

    void fill(List<String> problems, List<Alert> alerts, ZoneId zone) {
        List<Node> rows = list.getChildren();
        rows.clear();
        problems.forEach(problem -> rows.add(Parts.paragraph(problem, "warn")));
        alerts.stream().limit(MOST_LISTED).forEach(alert -> rows.add(row(alert, zone)));
        if (alerts.isEmpty()) {
            rows.add(Parts.paragraph(
                    "No alerts so far. A rule raises one once its signal has stayed over the limit for some minutes."
                            + " Weir checks them while this window is open or \"weir record\" runs.",
                    "muted"));
        }
    }

    private static Node row(Alert alert, ZoneId zone) {
        HBox line = new HBox(
                Parts.label(alert.signal().title(), "strong"),
                Parts.label(alert.outcome(), alert.isActive() ? "bad" : "muted", "small"),
                new Spacer(),
                Parts.label(Words.moment(alert.raised().toEpochMilli(), zone), "muted", "small"));
        return Parts.styled(new VBox(Parts.styled(line, "alert-line"), Parts.paragraph(alert.sentence())), "alert-row");
    }
}
