package weir.ui.audit;

import java.util.List;
import java.util.Map;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.action.journal.ActionOutcome;
import weir.action.journal.ActionRecord;
import weir.action.journal.JobChange;
import weir.action.journal.JournalEntry;
import weir.model.Format;
import weir.ui.action.ActionLauncher;
import weir.ui.action.FollowUpLabel;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;
import weir.ui.reading.LiveColumn;
import weir.ui.reading.LiveTable;

/** One action in full: who, when and why, and each row before and after. */
final class EntryView extends HBox {
    private static final int MAX_ROWS = 1000;

    private record Found(List<JobChange> changes, Map<String, String> names) {}

    private final QueueContext context;
    private final FollowUpLabel followUp;
    private final VBox facts = new VBox(5);
    private final Button undo = Nodes.button(
            Feather.CORNER_UP_LEFT,
            "Undo…",
            "Restore the rows that are still exactly as this action left them (Ctrl+Z)",
            this::undo);
    private final Label whyNot = Nodes.paragraph("", "muted", "small");
    private final Label caption = Nodes.label("", "muted", "small");
    private final LiveTable<JobChange> rows = new LiveTable<>("audit-rows", "The jobs of this action", this::open);
    private final LiveColumn<JobChange> pages = LiveColumn.text("Pages", 150, JobChange::describePages);
    private Map<String, String> names = Map.of();
    private Subscription reading = Subscription.EMPTY;
    private @Nullable JournalEntry entry;

    EntryView(QueueContext context) {
        this.context = context;
        followUp = new FollowUpLabel(context);
        getStyleClass().add("audit-entry");
        undo.setId("audit-undo");

        ScrollPane scroll = Nodes.scrolling(facts);
        HBox buttons = Nodes.row(6, undo, Nodes.iconButton(Feather.COPY, "Copy the action's id", this::copyId), whyNot);
        rows.addColumn(LiveColumn.text("Job", 330, change -> names.getOrDefault(change.job(), change.job())));
        rows.addColumn(LiveColumn.text("Before → after", 240, JobChange::describe));
        rows.addColumn(pages);
        VBox right = new VBox(4, Nodes.growing(rows), caption);
        getChildren()
                .addAll(Nodes.styled(new VBox(8, Nodes.growing(scroll), buttons), "audit-facts"), Nodes.growing(right));
        context.actions().whyUnavailable().subscribe(_ -> refresh());
    }

    void show(JournalEntry chosen) {
        if (chosen.equals(entry)) {
            return;
        }
        entry = chosen;
        followUp.show(chosen);
        refresh();
        rows.getItems().clear();
        rows.setPlaceholder(Placeholder.loading("Reading the rows…"));
        caption.setText("");
        reading.unsubscribe();
        reading = context.inBackground(
                () -> read(chosen),
                found -> list(found, chosen.outcome().changed()),
                failure -> rows.setPlaceholder(Placeholder.error("The rows cannot be read", failure.sentence())));
    }

    private Found read(JournalEntry chosen) {
        List<JobChange> changes = context.audit().changes(chosen, MAX_ROWS);
        return new Found(changes, context.audit().names(changes));
    }

    private void list(Found found, int all) {
        List<JobChange> changes = found.changes();
        names = found.names();
        rows.fill(changes);
        pages.setVisible(
                changes.stream().anyMatch(change -> !change.describePages().isEmpty()));
        rows.setPlaceholder(Placeholder.empty(Feather.MINUS_CIRCLE, "No row changed", ""));
        if (!changes.isEmpty()) {
            caption.setText((changes.size() < all
                            ? "The first " + Format.count(changes.size()) + " of " + Format.counted(all, "job") + ". "
                            : "")
                    + "Enter or a double click opens a job.");
        }
    }

    void refresh() {
        if (entry == null) {
            return;
        }
        ActionRecord intent = entry.intent();
        ActionOutcome outcome = entry.outcome();
        // The outcome follows the title, which is held to three lines, so that it is in view in the smallest window.
        Label title = Nodes.label(intent.title(), "strong", "audit-title");
        title.setWrapText(true);
        Hint.whenTruncated(title);
        Label result = Nodes.paragraph(outcome.inBrief());
        result.setId("audit-outcome");
        facts.getChildren().setAll(title, result, followUp);
        outcome.skips()
                .forEach((word, jobs) -> addFact(
                        Format.count(jobs) + " " + word + ": "
                                + context.description().explainSkip(word),
                        "warn"));
        if (outcome.problem() != null) {
            addFact(outcome.problem(), "bad");
        }
        addFact("On " + intent.queue().describe(), "muted");
        addFact("“" + intent.reason() + "”");
        addFact(
                intent.when(context.zone().getValue()) + ", by " + intent.who() + " with the database login "
                        + intent.role(),
                "muted");
        addFact(intent.id(), "muted", "mono", "small");
        String whyNoUndo = whyNoUndo(outcome);
        undo.setDisable(!whyNoUndo.isEmpty());
        whyNot.setText(whyNoUndo);
    }

    private void addFact(String text, String... styleClasses) {
        facts.getChildren().add(Nodes.paragraph(text, styleClasses));
    }

    /** Empty if it can be undone. */
    private String whyNoUndo(ActionOutcome outcome) {
        if (outcome.status() == ActionOutcome.Status.RUNNING) {
            return "It is still running.";
        }
        return outcome.changed() == 0
                ? "It changed nothing."
                : context.actions().whyUnavailable().getValue();
    }

    void undo() {
        if (entry != null && !undo.isDisabled() && getScene() != null) {
            ActionLauncher.from(context, this).undo(entry.id());
        }
    }

    /** Opens the action's one job, or moves on to its list of several. */
    void openJobs() {
        if (rows.getItems().size() == 1) {
            open(rows.getItems().getFirst().get());
        } else {
            rows.getSelectionModel().selectFirst();
            rows.requestFocus();
        }
    }

    private void copyId() {
        if (entry != null) {
            Nodes.copy(entry.id());
        }
    }

    private void open(JobChange change) {
        if (entry != null && !entry.intent().changesQueue()) {
            context.navigation().showJob(change.job());
        }
    }
}
