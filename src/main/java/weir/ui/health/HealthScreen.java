package weir.ui.health;

import atlantafx.base.controls.Spacer;
import java.time.format.DateTimeFormatter;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.health.HealthReport;
import weir.health.HealthReportText;
import weir.scan.Progress;
import weir.ui.kit.Delays;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;

/** The Health tab: the findings, and under them what each check saw. It examines the queue only while in view. */
public final class HealthScreen extends Screen {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss");

    private final PauseTransition nextExamination;

    private final Label summary = Nodes.paragraph("", "health-summary");
    private final Label origin = Nodes.paragraph("", "muted");
    private final Label readFailure = Nodes.message("health-trouble");
    private final FindingList findings = new FindingList();

    private final CheckList checks = new CheckList();

    private final VBox content;

    private @Nullable HealthReport report;
    private @Nullable Subscription running;

    public HealthScreen(QueueContext context) {
        this(context, Duration.seconds(15));
    }

    HealthScreen(QueueContext context, Duration betweenExaminations) {
        super(context, "health.css");
        nextExamination = Delays.timer(
                betweenExaminations.toMillis(), () -> examine(context.service().refreshing(Progress.NONE)));
        Button copy = new CopyButton("Copy report", () -> report == null ? "" : HealthReportText.of(report));
        HBox header = Nodes.hbox(
                "health-header",
                new VBox(2, summary, origin),
                new Spacer(),
                copy,
                Nodes.button("Check again", this::examine));
        ScrollPane results = Nodes.styled(Nodes.scrolling(new VBox(10, findings, checks)), "focus-ring");
        results.setId("health-results");
        results.setFocusTraversable(true);
        results.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        readFailure.setMaxWidth(Double.MAX_VALUE);
        content = Nodes.vbox("screen", header, readFailure, Nodes.growing(results));
        fill(Placeholder.loading("Examining the queue…"));
    }

    @Override
    public Subscription shown() {
        examine();
        return context.zone().subscribe(this::showOrigin).and(this::stop);
    }

    private void stop() {
        nextExamination.stop();
        if (running != null) {
            running.unsubscribe();
            running = null;
        }
    }

    private void examine() {
        examine(Progress.NONE);
    }

    private void examine(Progress pace) {
        if (running == null) {
            nextExamination.stop();
            running = context.inBackground(() -> context.service().health(pace), this::show, this::failed);
        }
    }

    private void show(HealthReport fresh) {
        if (report == null) {
            fill(content);
        }
        report = fresh;
        summary.setText(fresh.summary());
        showOrigin();
        readFailure.setText("");
        findings.show(fresh);
        checks.show(fresh);
        scheduleNext();
    }

    private void showOrigin() {
        if (report != null) {
            origin.setText("Checked at "
                    + TIME.format(report.at().atZone(context.zone().getValue())) + " · " + report.queue() + " on "
                    + report.server());
        }
    }

    private void failed(ErrorMessage failure) {
        if (report == null) {
            fill(Placeholder.error("Weir cannot examine the queue", failure.sentence())
                    .withButton("Try again", this::examine));
        } else {
            readFailure.setText("These results are out of date. " + failure.sentence());
        }
        scheduleNext();
    }

    private void scheduleNext() {
        running = null;
        nextExamination.playFromStart();
    }

    private void fill(Node view) {
        getChildren().setAll(Nodes.growing(view));
    }
}
