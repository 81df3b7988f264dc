package weir.ui.overview;

import java.util.ArrayList;
import java.util.List;
import weir.action.JournalEntry;
import weir.alert.Alert;
import weir.ui.action.ActionDesk;
import weir.ui.chart.Marker;
import weir.ui.kit.Context;

/** The queue's actions and alerts, as marks on the charts. */
final class Markers {
    private static final int MOST_ACTIONS = 500;

    private final Context context;
    private final ActionDesk desk;
    private List<Marker> actions = List.of();
    private boolean outdated;

    Markers(Context context) {
        this.context = context;
        desk = ActionDesk.of(context);
        desk.ended().subscribe(this::outdate);
    }

    /** Others' actions are looked for when the screen opens, since that can cost the database a query. */
    void outdate() {
        outdated = true;
    }

    private void readActions() {
        outdated = false;
        context.background()
                .run(
                        () -> desk.audit().search("", MOST_ACTIONS).entries(),
                        entries -> actions = entries.stream().map(Markers::of).toList(),
                        // The Audit screen says what is wrong with the journal.
                        _ -> {});
    }

    private static Marker of(JournalEntry entry) {
        return new Marker(
                entry.intent().at().toEpochMilli(),
                entry.intent().title() + ": " + entry.outcome().inBrief(),
                false);
    }

    /** Those that are known. Reading starts here, so that it does not hold up the first numbers. */
    List<Marker> all() {
        if (outdated) {
            readActions();
        }
        List<Marker> all = new ArrayList<>(actions);
        for (Alert alert : context.alerts().all()) {
            all.add(new Marker(
                    alert.raised().toEpochMilli(), "Alert: " + alert.signal().title() + ", " + alert.outcome(), true));
        }
        return all;
    }
}
