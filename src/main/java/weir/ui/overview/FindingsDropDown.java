package weir.ui.overview;

import atlantafx.base.controls.Spacer;
import java.time.ZoneId;
import java.util.List;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import weir.model.Finding;
import weir.model.Format;
import weir.report.ReviewWording;
import weir.ui.kit.DropDown;
import weir.ui.kit.Navigation;
import weir.ui.kit.Nodes;
import weir.ui.kit.VerdictStyle;

/** The findings, worst first, as they were when it was opened: nothing moves while someone reads it. */
final class FindingsDropDown extends DropDown {
    private static final int MAX_LISTED = 50;

    FindingsDropDown(List<Finding> findings, ZoneId zone, Navigation navigation) {
        VBox list = Nodes.vbox("findings");
        for (Finding finding : findings.subList(0, Math.min(MAX_LISTED, findings.size()))) {
            HBox heading = Nodes.row(
                    10,
                    Nodes.unshrinkable(
                            finding.what().label(),
                            "strong",
                            VerdictStyle.of(finding).tone()),
                    Nodes.label(
                            "since " + ReviewWording.moment(finding.since().toEpochMilli(), zone), "muted", "small"),
                    new Spacer());
            if (!finding.place().isEmpty()) {
                heading.getChildren().add(Nodes.link("Show in the Breakdown", () -> {
                    hide();
                    navigation.showPlace(finding.place());
                }));
            }
            list.getChildren()
                    .add(new VBox(
                            2,
                            heading,
                            Nodes.paragraph(finding.sentence()),
                            Nodes.paragraph(finding.advice(), "muted")));
        }
        if (findings.size() > MAX_LISTED) {
            list.getChildren()
                    .add(Nodes.label(
                            "The Breakdown has the other " + Format.count(findings.size() - MAX_LISTED) + ".",
                            "muted"));
        }
        ScrollPane scroll = Nodes.scrolling(list);
        // A scroll pane's preferred height ignores text that wraps.
        scroll.prefViewportHeightProperty().bind(list.heightProperty());
        setPanel(Nodes.vbox("findings-panel", scroll), "overview.css");
        setAnchorLocation(AnchorLocation.CONTENT_TOP_RIGHT);
    }
}
