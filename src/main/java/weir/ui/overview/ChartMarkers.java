package weir.ui.overview;

import java.util.ArrayList;
import java.util.List;
import weir.action.journal.JournalEntry;
import weir.alert.Alert;
import weir.ui.action.ActionCoordinator;
import weir.ui.chart.Marker;
import weir.ui.kit.QueueContext;

/** The queue's actions and alerts, as marks on the charts. */
final class ChartMarkers {
    private static final int MAX_ACTIONS = 500;

    private final QueueContext context;
    private final ActionCoordinator desk;
    private List<Marker> actions = List.of();
    private boolean outdated;

    ChartMarkers(QueueContext context) {
        this.context = context;
        desk = ActionCoordinator.of(context);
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
                        () -> desk.audit().search("", MAX_ACTIONS).entries(),
                        entries ->
                                actions = entries.stream().map(ChartMarkers::of).toList(),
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
