package weir.ui.document;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import weir.jobs.JobRow;
import weir.jobs.document.JobPhase;
import weir.model.Capabilities;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.ui.kit.Nodes;
import weir.ui.kit.StateBadge;
import weir.ui.reading.JobTexts;

/** A job's phases as a bar and as lines. */
final class TimelinePane extends VBox {
    /** A second of running beside a day of waiting must still show. */
    private static final double MIN_SHARE = 0.015;

    TimelinePane() {
        super(8);
    }

    void show(JobRow job, Capabilities queue, ZoneId zone) {
        List<JobPhase> phases = JobPhase.of(job);
        double total = phases.stream().mapToDouble(JobPhase::seconds).sum();
        GridPane bar = Nodes.grid(phases.stream()
                .mapToDouble(phase -> 100 * Math.max(MIN_SHARE, total == 0 ? 1 : phase.seconds() / total))
                .toArray());
        bar.setHgap(2);
        GridPane lines = new GridPane(16, 4);
        for (JobPhase phase : phases) {
            int index = lines.getRowCount();
            JobState colour = phase.like() == JobState.OTHER ? JobState.CANCELLED : phase.like();
            bar.add(Nodes.styled(new Region(), "phase", StateBadge.styleClass(colour)), index, 0);
            lines.addRow(
                    index,
                    new StateBadge(colour, phase.name()),
                    Nodes.label(Format.duration(phase.seconds()) + (phase.ongoing() ? " so far" : ""), "strong"),
                    Nodes.label("from " + JobTexts.time(phase.from(), zone), "muted"));
        }
        getChildren().setAll(phases.isEmpty() ? List.of() : List.of(bar, lines));
        List<String> lacking = new ArrayList<>();
        if (!queue.knowsStartTimes()) {
            lacking.add(Field.STARTED_AT.word());
        }
        if (!queue.knowsFinishTimes()) {
            lacking.add(Field.FINISHED_AT.word());
        }
        if (!lacking.isEmpty()) {
            String columns = String.join(" or ", lacking);
            String why = "The table has no column for " + columns + ", so it does not tell how long a job ran.";
            getChildren().add(Nodes.paragraph(why, "muted", "small"));
        } else if (phases.isEmpty()) {
            getChildren().add(Nodes.paragraph("This job's row records no start or end.", "muted"));
        }
    }
}
