package weir.service;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import weir.action.AuditTrail;
import weir.action.preview.JobNames;
import weir.history.Backfill;
import weir.history.DetailedRange;
import weir.mapping.QueueConnection;
import weir.model.DatabaseException;
import weir.report.Incident;
import weir.scale.TimeRange;

/** What history and the audit hold of a range of time. Methods block. */
public final class QueuePast {
    private static final int MAX_ACTIONS = 10_000;

    private final QueueConnection connection;
    private final QueueWatcher watcher;
    private final AuditTrail audit;

    QueuePast(QueueConnection connection, QueueWatcher watcher, AuditTrail audit) {
        this.connection = connection;
        this.watcher = watcher;
        this.audit = audit;
    }

    public DetailedRange details(TimeRange range) {
        return watcher.history().details(Instant.ofEpochMilli(range.from()), Instant.ofEpochMilli(range.to()));
    }

    /** The target is the wait that counts as late; zero for none. */
    public Incident incident(TimeRange range, Duration target) {
        QueueDescription queue = new QueueDescription(connection);
        AuditTrail.Listing all = audit.search("", MAX_ACTIONS);
        AuditTrail.Listing ours = new AuditTrail.Listing(
                all.entries().stream()
                        .filter(entry -> queue.namedQueue() == null
                                || entry.intent().queue().namedQueue() == null
                                || queue.namedQueue()
                                        .equals(entry.intent().queue().namedQueue()))
                        .toList(),
                all.shared(),
                all.problem());
        return Incident.read(
                new Incident.Sources(queue.title(), watcher.history(), ours, this::names), details(range), target);
    }

    /** Where nothing is watching, the charts of any unwatched time are first reconstructed from the table. */
    public Incident backfillAndReadIncident(TimeRange range, Duration target) {
        if (!details(range).coverage().isEmpty()) {
            new Backfill(watcher.history(), connection).now(Instant.ofEpochMilli(range.from()), _ -> {});
        }
        return incident(range, target);
    }

    /** A report is wanted most while the database is in trouble, so it does without names then. */
    private Map<String, String> names(List<String> keys) {
        try {
            return JobNames.of(connection.database(), connection.whole(), keys);
        } catch (DatabaseException unreachable) {
            return Map.of();
        }
    }
}
