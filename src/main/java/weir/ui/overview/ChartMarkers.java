package weir.ui.overview;

import java.util.ArrayList;
import java.util.List;
import weir.action.journal.ActionRecord;
import weir.action.journal.JournalEntry;
import weir.alert.Alert;
import weir.ui.chart.Marker;
import weir.ui.kit.QueueContext;

/** The queue's actions and alerts, as marks on the charts. */
final class ChartMarkers {
    private static final int MAX_ACTIONS = 500;

    private final QueueContext context;
    private List<Marker> actions = List.of();
    private boolean outdated;

    ChartMarkers(QueueContext context) {
        this.context = context;
        context.actions().ended().subscribe(this::invalidate);
    }

    /**
     * Has the actions read again. Other people's are picked up only when the screen opens, since that can cost a query.
     */
    void invalidate() {
        outdated = true;
    }

    private boolean mayConcernThisQueue(JournalEntry entry) {
        String actedOn = entry.intent().queue().namedQueue();
        String shown = context.description().namedQueue();
        return actedOn == null || shown == null || actedOn.equals(shown);
    }

    private static Marker of(JournalEntry entry) {
        ActionRecord intent = entry.intent();
        String text = intent.title() + ": " + entry.outcome().inBrief();
        return new Marker(intent.at().toEpochMilli(), text, false);
    }

    /**
     * The markers known so far. Actions are first read here, and not earlier, so that they do not delay the first
     * numbers.
     */
    List<Marker> all() {
        if (outdated) {
            outdated = false;
            // The Audit screen says what is wrong with the journal.
            context.inBackground(
                    () -> context.audit().search("", MAX_ACTIONS),
                    listing -> actions = listing.entries().stream()
                            .filter(this::mayConcernThisQueue)
                            .map(ChartMarkers::of)
                            .toList(),
                    _ -> {});
        }
        List<Marker> all = new ArrayList<>(actions);
        for (Alert alert : context.alerts().all()) {
            String text = "Alert: " + alert.title() + ", " + alert.outcome();
            all.add(new Marker(alert.raised().toEpochMilli(), text, true));
        }
        return all;
    }
}
