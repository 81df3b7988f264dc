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
import weir.action.Audit;
import weir.action.Intent;
import weir.action.JournalEntry;
import weir.ui.kit.Context;
import weir.ui.kit.Hint;
import weir.ui.kit.Parts;

/** The actions that have changed some jobs, the newest first. It follows later ones by itself. */
public final class JobActionsList extends VBox {
    private static final int MOST = 20;

    private final Context context;
    private final ActionDesk desk;
    private List<String> keys = List.of();
    private Subscription reading = Subscription.EMPTY;

    public JobActionsList(Context context) {
        super(8);
        this.context = context;
        desk = ActionDesk.of(context);
        setId("job-actions");
        Parts.whileShown(this, desk.ended()).subscribe((_, _) -> read());
        Parts.whileShown(this, context.zone()).subscribe((_, _) -> read());
    }

    /** Reads nothing if those are the jobs on show. */
    public void show(Collection<String> jobKeys) {
        if (!keys.equals(List.copyOf(jobKeys))) {
            keys = List.copyOf(jobKeys);
            getChildren().setAll(Parts.label("Reading the journal…", "muted"));
            read();
        }
    }

    private void read() {
        List<String> wanted = keys;
        reading.unsubscribe();
        reading = context.background()
                .run(
                        () -> desk.audit().touching(wanted, MOST + 1),
                        this::list,
                        failure -> getChildren().setAll(Parts.paragraph(failure.sentence(), "bad")));
    }

    private void list(Audit.Listing listing) {
        List<JournalEntry> entries = listing.entries();
        boolean hadKeys = isFocusWithin();
        getChildren().setAll(entries.stream().limit(MOST).map(this::item).toList());
        if (entries.size() > MOST) {
            getChildren().add(Parts.paragraph("Earlier ones are on the Audit screen.", "muted"));
        } else if (entries.isEmpty()) {
            getChildren().add(Parts.paragraph(listing.shared() ? "None." : "None from this computer.", "muted"));
        }
        if (!entries.isEmpty()) {
            Button undo = Parts.button(
                    "Undo…",
                    () -> desk.undo(getScene().getWindow(), entries.getFirst().id()),
                    Styles.SMALL);
            undo.setId("job-undo");
            Hint.set(undo, "Preview an undo of the latest action, with every job that it changed.");
            Node latest = getChildren().removeFirst();
            getChildren().addFirst(Parts.row(8, latest, new Spacer(), undo));
            if (hadKeys) {
                undo.requestFocus();
            }
        }
    }

    private VBox item(JournalEntry entry) {
        Intent intent = entry.intent();
        ZoneId zone = context.zone().getValue();
        return new VBox(
                1,
                Parts.paragraph(intent.title() + ": " + intent.reason()),
                Parts.paragraph(intent.when(zone) + ", " + intent.person(), "muted", "small"));
    }
}
