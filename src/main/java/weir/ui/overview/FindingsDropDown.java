package weir.ui.overview;

import atlantafx.base.controls.Spacer;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import weir.jobs.FindingJobs;
import weir.model.Finding;
import weir.model.Format;
import weir.model.Snapshot;
import weir.report.ReviewWording;
import weir.ui.kit.DropDown;
import weir.ui.kit.Navigation;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.kit.ScreenName;
import weir.ui.kit.VerdictStyle;

/** The findings, worst first, as they were when it was opened: nothing moves while someone reads it. */
final class FindingsDropDown extends DropDown {
    private static final int MAX_LISTED = 50;

    FindingsDropDown(Snapshot snapshot, ZoneId zone, QueueContext context) {
        List<Finding> findings = snapshot.findings();
        Navigation navigation = context.navigation();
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
            heading.getChildren().add(evidence(finding, context));
            Optional.ofNullable(snapshot.reading())
                    .flatMap(reading -> FindingJobs.of(finding, context.capabilities(), reading))
                    .ifPresent(jobs ->
                            heading.getChildren().add(link("Show its jobs", context, () -> navigation.showJobs(jobs))));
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

    private Hyperlink evidence(Finding finding, QueueContext context) {
        Navigation navigation = context.navigation();
        if (!finding.place().isEmpty()) {
            return link("Show in the Breakdown", context, () -> navigation.showPlace(finding.place()));
        }
        return switch (finding.what()) {
            case FAILING -> link("Show the errors", context, () -> navigation.open(ScreenName.FAILURES));
            case SLOWER, STARVED, PAUSED, BLOCKED ->
                link("Show the Breakdown", context, () -> navigation.open(ScreenName.BREAKDOWN));
            default -> link("Show the charts", context, () -> navigation.open(ScreenName.OVERVIEW));
        };
    }

    /** A finding is of all jobs, so a narrowing would hide some of what it names. */
    private Hyperlink link(String text, QueueContext context, Runnable show) {
        return Nodes.link(text, () -> {
            hide();
            context.navigation().widen();
            show.run();
        });
    }
}
