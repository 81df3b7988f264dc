package weir.alert;

import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import weir.model.Backlog;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.Flow;
import weir.model.Format;
import weir.model.Headline;
import weir.model.OutboxBacklog;
import weir.model.Place;
import weir.model.Reading;
import weir.model.Severity;
import weir.model.Snapshot;
import weir.model.Verdict;

/** Reads each signal from a snapshot. */
final class SignalReader {
    /** A backlog whose jobs all start within this time need not shrink. */
    private static final double HARMLESS_WAIT_SECONDS = 60;

    private static final long SHARE_SECONDS = 60;
    private static final long MAX_SHARE_SECONDS = 900;
    private static final long MIN_COMPLETIONS = 10;

    /** A signal's value, with the evidence in words. One without a limit is 1 or 0. */
    record Value(double value, String evidence) {}

    private final TreeMap<Long, Flow> flows = new TreeMap<>();

    void take(Snapshot snapshot) {
        long now = snapshot.at().getEpochSecond();
        flows.headMap(now - MAX_SHARE_SECONDS).clear();
        flows.tailMap(now).clear();
        if (snapshot.reading() != null) {
            flows.put(now, snapshot.reading().flow());
        }
    }

    /** By place, where a place that is left out is within the limit. Empty while the signal cannot be told, as in an outage. */
    Optional<Map<String, Value>> read(AlertSignal signal, Snapshot snapshot) {
        Reading reading = snapshot.reading();
        boolean unreadable =
                snapshot.stale() || reading == null || reading.server().isFarBehind();
        if (signal == AlertSignal.NO_DATA) {
            return Optional.of(
                    unreadable
                            ? whole(new Value(
                                    1,
                                    Headline.of(snapshot, ZoneId.systemDefault())
                                            .sentence()))
                            : Map.of());
        }
        Backlog backlog = reading == null ? null : reading.backlog();
        if (unreadable || reading == null || backlog == null) {
            return Optional.empty();
        }
        String waiting = backlog.describe();
        boolean hasVerdict = snapshot.verdict() != Verdict.NO_DATA;
        return Optional.ofNullable(
                switch (signal) {
                    case HANDOFF_AGE -> whole(handoff(reading, backlog, waiting));
                    case BACKLOG -> whole(new Value((double) backlog.size().value(), waiting + "."));
                    case DRAIN_TIME -> hasVerdict ? whole(drain(snapshot, backlog, waiting)) : null;
                    case EXPIRED_LEASES ->
                        whole(new Value(
                                (double) backlog.expiredLeases(),
                                backlog.stuckBy().counted(backlog.expiredLeases()) + " and not reclaimed."));
                    case FAILURE_SHARE -> whole(failures(reading.flow()));
                    case STALLED, FAILING, UNSERVED, BLOCKED, LATE, FALLING_BEHIND ->
                        hasVerdict ? findings(signal, snapshot) : null;
                    case NO_DATA -> null;
                });
    }

    private static Map<String, Value> whole(Value value) {
        return Map.of("", value);
    }

    private static Map<String, Value> findings(AlertSignal signal, Snapshot snapshot) {
        Map<String, Value> places = new LinkedHashMap<>();
        for (Finding finding : snapshot.findings()) {
            if (signal.isRaisedBy(finding)) {
                String hit = finding.hit().isEmpty() ? "" : " " + finding.hit();
                places.putIfAbsent(
                        finding.where(),
                        new Value(1, Format.capital(finding.evidence()) + hit + " " + finding.advice()));
            }
        }
        return places;
    }

    /** A critical finding on all that holds a place stands in for the place's own, which has then not cleared. */
    static boolean isHidden(AlertSignal signal, String place, Snapshot snapshot) {
        List<String> parts = List.of(place.split(", ", -1));
        return !signal.hasLimit()
                && signal != AlertSignal.NO_DATA
                && snapshot.findings().stream()
                        .anyMatch(finding -> finding.severity() == Severity.CRITICAL
                                && !finding.where().equals(place)
                                && (finding.place().isEmpty()
                                        || parts.containsAll(
                                                List.of(finding.where().split(", ", -1)))));
    }

    /** The worse of the two handoffs: a quick dispatcher must not hide slow workers. */
    private static Value handoff(Reading reading, Backlog backlog, String waiting) {
        OutboxBacklog outbox = reading.unpublished();
        return outbox != null && outbox.ages().oldest() > backlog.waits().oldest()
                ? new Value(
                        outbox.ages().oldest(),
                        "An outbox row is unpublished after "
                                + Format.duration(outbox.ages().oldest()) + ".")
                : new Value(
                        backlog.waits().oldest(),
                        waiting + "." + longestWait(reading.breakdown().by(Dimension.QUEUE)));
    }

    private static String longestWait(List<Place> queues) {
        return queues.stream()
                .max(Comparator.comparingDouble(Place::oldestWait))
                .map(Place::name)
                .filter(_ -> queues.size() > 1)
                .map(name -> " It is in queue " + Format.printable(name) + ".")
                .orElse("");
    }

    private static Value drain(Snapshot snapshot, Backlog backlog, String waiting) {
        Double seconds = snapshot.drainSeconds();
        if (backlog.waits().oldest() <= HARMLESS_WAIT_SECONDS) {
            return new Value(0, "");
        }
        return seconds == null
                ? new Value(Double.POSITIVE_INFINITY, waiting + ", and the backlog is not shrinking.")
                : new Value(seconds, waiting + ", and clear in about " + Format.duration(seconds) + ".");
    }

    /** Over the last minute, or for as much longer as a slow queue takes to finish enough jobs. */
    private Value failures(Flow now) {
        for (Map.Entry<Long, Flow> then : flows.descendingMap().entrySet()) {
            long completed = now.completed() - then.getValue().completed();
            long failed = now.failed() - then.getValue().failed();
            boolean longEnough = flows.lastKey() - then.getKey() >= SHARE_SECONDS
                    || then.getKey().equals(flows.firstKey());
            if (longEnough && completed >= MIN_COMPLETIONS) {
                return new Value(
                        100.0 * failed / completed,
                        Format.count(failed) + " of the last " + Format.counted(completed, "job")
                                + " to finish failed.");
            }
        }
        return new Value(0, "");
    }
}
