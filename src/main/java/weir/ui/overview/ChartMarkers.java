package weir.ui.overview;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import weir.action.journal.ActionRecord;
import weir.action.journal.JobChange;
import weir.action.journal.JournalEntry;
import weir.alert.Alert;
import weir.ui.chart.Marker;
import weir.ui.kit.QueueContext;

/** The queue's actions and alerts, as marks on the charts. */
final class ChartMarkers {
    private static final int MAX_ACTIONS = 500;

    private static final int MAX_TRACED = 20;
    private static final int MAX_JOBS_TRACED = 2000;

    private final Map<String, Boolean> elsewhere = new ConcurrentHashMap<>();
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

    /** It blocks. */
    private List<Marker> read() {
        List<JournalEntry> entries = context.audit().search("", MAX_ACTIONS).entries();
        return IntStream.range(0, entries.size())
                .filter(place -> mayConcernThisQueue(entries.get(place), place < MAX_TRACED))
                .mapToObj(place -> of(entries.get(place)))
                .toList();
    }

    private boolean mayConcernThisQueue(JournalEntry entry, boolean trace) {
        String actedOn = entry.intent().queue().namedQueue();
        String shown = context.description().namedQueue();
        if (shown == null || actedOn != null) {
            return shown == null || shown.equals(actedOn);
        }
        return !trace || !elsewhere.computeIfAbsent(entry.id(), _ -> changedOnlyOtherQueues(entry));
    }

    /** An action that was taken on the whole table names no queue, so its jobs have to tell. */
    private boolean changedOnlyOtherQueues(JournalEntry entry) {
        return entry.outcome().changed() <= MAX_JOBS_TRACED
                && context.service()
                        .jobs()
                        .areAllInOtherQueues(context.audit().changes(entry, MAX_JOBS_TRACED).stream()
                                .map(JobChange::job)
                                .toList());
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
            context.inBackground(this::read, read -> actions = read, _ -> {});
        }
        List<Marker> all = new ArrayList<>(actions);
        for (Alert alert : context.alerts().all()) {
            String text = "Alert: " + alert.title() + ", " + alert.outcome();
            all.add(new Marker(alert.raised().toEpochMilli(), text, true));
        }
        return all;
    }
}
