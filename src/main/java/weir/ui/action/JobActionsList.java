package weir.ui.action;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import weir.action.AuditTrail;
import weir.action.journal.ActionRecord;
import weir.action.journal.JournalEntry;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/**
 * Lists the actions that have changed the given jobs, the newest first. It reads them again whenever an action ends.
 */
public final class JobActionsList extends VBox {
    private static final int MAX_LISTED = 20;

    private final QueueContext context;
    private List<String> keys = List.of();
    private Subscription reading = Subscription.EMPTY;

    public JobActionsList(QueueContext context) {
        super(8);
        this.context = context;
        setId("job-actions");
        Nodes.whileShown(this, context.actions().ended()).subscribe((_, _) -> read());
        Nodes.whileShown(this, context.zone()).subscribe((_, _) -> read());
    }

    /** Reads nothing if those are the jobs on show. */
    public void show(Collection<String> jobKeys) {
        if (!keys.equals(List.copyOf(jobKeys))) {
            keys = List.copyOf(jobKeys);
            getChildren().setAll(Nodes.label("Reading the journal…", "muted"));
            read();
        }
    }

    private void read() {
        List<String> wanted = keys;
        reading.unsubscribe();
        reading = context.inBackground(
                () -> context.audit().touching(wanted, MAX_LISTED + 1),
                this::list,
                failure -> getChildren().setAll(Nodes.paragraph(failure.sentence(), "bad")));
    }

    private void list(AuditTrail.Listing listing) {
        List<JournalEntry> entries = listing.entries();
        boolean hadFocus = isFocusWithin();
        getChildren().setAll(entries.stream().limit(MAX_LISTED).map(this::item).toList());
        if (entries.size() > MAX_LISTED) {
            getChildren().add(Nodes.paragraph("Earlier ones are on the Audit screen.", "muted"));
        } else if (entries.isEmpty()) {
            getChildren().add(Nodes.paragraph(listing.shared() ? "None." : "None from this computer.", "muted"));
        }
        if (!entries.isEmpty()) {
            String id = entries.getFirst().id();
            Button undo = Nodes.button(
                    "Undo…", () -> ActionLauncher.from(context, this).undo(id), Styles.SMALL);
            Nodes.control(undo, "job-undo", "Preview an undo of the latest action, with every job that it changed.");
            Node latest = getChildren().removeFirst();
            getChildren().addFirst(Nodes.row(8, latest, new Spacer(), undo));
            if (hadFocus) {
                undo.requestFocus();
            }
        }
    }

    private VBox item(JournalEntry entry) {
        ActionRecord intent = entry.intent();
        ZoneId zone = context.zone().getValue();
        return new VBox(
                1,
                Nodes.paragraph(intent.title() + ": " + intent.reason()),
                Nodes.paragraph(intent.when(zone) + ", " + intent.person(), "muted", "small"));
    }
}
