package weir.health;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;

/**
 * Looks for what makes a PostgreSQL queue slow. It reads only catalogs and statistics, each check in a transaction of
 * its own, so that one that is refused or slow leaves the others standing.
 */
public final class Doctor {
    private static final String LOCKED_OUT = "Weir cannot read the table's definition while it is locked.";

    /** A server, and the queue's tables as it has them. */
    private record Patient(Database database, ServerFacts server, PartitionGroup tables) {
        static Patient of(Database database, List<Long> roots) {
            return database.read(transaction -> new Patient(
                    database,
                    ServerFacts.read(transaction),
                    new PartitionGroup(TableStatistics.under(transaction, roots))));
        }

        List<String> names() {
            return tables.heaps().stream()
                    .map(TableStatistics::rootName)
                    .distinct()
                    .toList();
        }
    }

    private final HealthThresholds limits;

    public Doctor(HealthThresholds limits) {
        this.limits = limits;
    }

    /** Connects and examines. If a lock keeps Weir even from finding the queue, the report names who holds it. */
    public HealthReport examine(Profile profile) {
        try (QueueConnection connection = QueueConnection.open(profile)) {
            return examine(connection);
        } catch (DatabaseException failure) {
            if (failure.kind() != Kind.LOCKED) {
                throw failure;
            }
        }
        Source primary = profile.primaryLogin();
        try {
            // A standby only replays the lock; its holder is on the primary.
            return underLock(primary == null ? profile.source() : primary);
        } catch (DatabaseException failure) {
            if (primary == null) {
                throw failure;
            }
            return underLock(profile.source());
        }
    }

    private HealthReport underLock(Source source) {
        try (Database database = Database.open(source)) {
            Patient patient = Patient.of(database, database.read(LockCheck::lockedTables));
            Map<HealthCheck, CheckOutcome> outcomes = new EnumMap<>(HealthCheck.class);
            for (HealthCheck check : HealthCheck.values()) {
                outcomes.put(check, CheckOutcome.cannotSee(LOCKED_OUT));
            }
            outcomes.put(
                    HealthCheck.LOCKS,
                    patient.tables().isEmpty()
                            ? CheckOutcome.cannotSee("The lock went before Weir could see whose it was. Check again.")
                            : attempt(() -> locks(patient)));
            outcomes.put(HealthCheck.VACUUM_HORIZON, attempt(() -> horizon(patient)));
            return report(null, patient.server().describe(), patient, outcomes);
        }
    }

    /** Examines an open queue. It fails only if the server cannot be reached or the queue is gone. */
    public HealthReport examine(QueueConnection connection) {
        // First, since it fits the queue afresh.
        CheckOutcome rights = attempt(() -> connection.database().read(new RightsCheck(connection)::run));
        MappedQueue queue = connection.whole();
        List<Long> roots = PartitionGroup.roots(queue);
        Patient watched = Patient.of(connection.database(), roots);
        if (!watched.tables().oids().contains(queue.jobs().relation().oid())) {
            throw new DatabaseException(Kind.SCHEMA_CHANGED, "The table " + queue.name() + " is gone.", null);
        }
        Patient patient = watched;
        String server = watched.server().describe();
        if (watched.server().standby() && connection.profile().primary() != null) {
            try {
                Patient primary = Patient.of(connection.primary(), roots);
                boolean same = !primary.server().standby() && primary.names().equals(watched.names());
                patient = same ? primary : watched;
                server += same ? " and its primary" : ". The server named as its primary is not its primary";
            } catch (DatabaseException failure) {
                server += ". Its primary was left out: " + failure.getMessage();
            }
        }
        Map<HealthCheck, CheckOutcome> outcomes = examine(queue, patient);
        outcomes.put(HealthCheck.RIGHTS, rights);
        return report(queue.name(), server, patient, outcomes);
    }

    private Map<HealthCheck, CheckOutcome> examine(MappedQueue queue, Patient patient) {
        Map<HealthCheck, CheckOutcome> outcomes = new EnumMap<>(HealthCheck.class);
        PartitionGroup tables = patient.tables();
        outcomes.put(HealthCheck.LOCKS, attempt(() -> locks(patient)));
        outcomes.put(HealthCheck.VACUUM_HORIZON, attempt(() -> horizon(patient)));

        MappedTable documents = queue.documents();
        PartitionGroup churning = tables.where(
                heap -> documents == null || heap.root() != documents.relation().oid());
        VacuumChecks vacuum = new VacuumChecks(patient.server(), tables, churning, limits);
        outcomes.put(HealthCheck.DEAD_ROWS, vacuum.deadRows());
        outcomes.put(HealthCheck.AUTOVACUUM, vacuum.autovacuum());
        outcomes.put(HealthCheck.TRANSACTION_ID_AGE, vacuum.idAge());
        outcomes.put(HealthCheck.UNLOGGED_TABLES, UnloggedCheck.run(tables));

        Database database = patient.database();
        IndexChecks indexes = new IndexChecks(queue, tables, limits);
        outcomes.put(HealthCheck.CLAIM_INDEX, attempt(() -> database.read(indexes::claim)));
        if (!queue.mapping().deletesFinished()) {
            outcomes.put(HealthCheck.COUNTING_INDEX, attempt(() -> database.read(indexes::counting)));
        }
        if (queue.outbox() != null) {
            outcomes.put(HealthCheck.OUTBOX_INDEX, attempt(() -> database.read(indexes::outbox)));
        }
        outcomes.put(HealthCheck.SEARCH_INDEXES, attempt(() -> database.read(indexes::search)));
        outcomes.put(HealthCheck.INVALID_INDEXES, attempt(() -> database.read(new InvalidIndexCheck(tables)::run)));
        if (queue.jobs().relation().view()) {
            // A view has no rows, indexes or statistics, so each check would pass on nothing.
            String why = queue.name() + " is a view, and Weir does not look at the tables under it.";
            outcomes.replaceAll((check, outcome) -> check == HealthCheck.LOCKS || check == HealthCheck.VACUUM_HORIZON
                    ? outcome.butCannotSee(why)
                    : CheckOutcome.cannotSee(why));
        }
        return outcomes;
    }

    private CheckOutcome locks(Patient patient) {
        return patient.database().read(new LockCheck(patient.server(), patient.tables(), limits)::run);
    }

    private CheckOutcome horizon(Patient patient) {
        return patient.database().read(new VacuumBlockerCheck(patient.server(), patient.tables(), limits)::run);
    }

    private static CheckOutcome attempt(Supplier<CheckOutcome> check) {
        try {
            return check.get();
        } catch (DatabaseException failure) {
            return switch (failure.kind()) {
                // Each further check would wait for the same dead link.
                case UNREACHABLE, PASSWORD, NO_DATABASE, TOO_MANY_CONNECTIONS -> throw failure;
                case LOCKED -> CheckOutcome.cannotSee(LOCKED_OUT);
                default -> CheckOutcome.cannotSee(String.valueOf(failure.getMessage()));
            };
        }
    }

    private static HealthReport report(
            @Nullable String queue, String server, Patient patient, Map<HealthCheck, CheckOutcome> outcomes) {
        return new HealthReport(queue, server, patient.server().at(), Collections.unmodifiableMap(outcomes));
    }
}
