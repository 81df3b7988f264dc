package weir.ui.export;

import java.time.Duration;
import java.time.ZoneId;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import weir.report.IncidentPage;
import weir.scale.TimeRange;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The button that saves a range of time as an incident report. */
public final class IncidentButton {
    private IncidentButton() {}

    public static Button of(QueueContext context, Supplier<TimeRange> shown) {
        Button button = Nodes.control(
                new Button("Incident report…"),
                "incident-report",
                "Saves this range as one HTML page: findings, charts, errors, who was hit and what was done.");
        button.setOnAction(_ -> {
            TimeRange range = shown.get();
            ZoneId zone = context.zone().getValue();
            Duration target = context.preferences()
                    .handoffTarget(context.profile().getValue().name());
            FileSaver.save(
                    context,
                    button,
                    "Incident " + range.describe(zone),
                    "html",
                    () -> out -> new IncidentPage(context.service().past().incident(range, target), zone).writeTo(out));
        });
        return button;
    }
}
