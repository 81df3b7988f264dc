package weir.health;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;
import weir.connect.DatabaseException;
import weir.connect.DatabaseException.Kind;
import weir.connect.Profile;
import weir.connect.Source;
import weir.mapping.Attachment;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;

/**
 * Looks for what makes a PostgreSQL queue slow. It reads only catalogs and statistics, each check in a transaction of
 * its own, so that one that is refused or slow leaves the others standing.
 */
public final class Doctor {
    private static final String LOCKED_OUT = "Weir cannot read the table's definition while it is locked.";

    /** A server, and the queue's tables as it has them. */
    private record Patient(Database database, ServerFacts server, Tables tables) {
        static Patient of(Database database, List<Long> roots) {
            return database.read(transaction ->
                    new Patient(database, ServerFacts.read(transaction), new Tables(Heap.under(transaction, roots))));
        }

        List<String> names() {
            return tables.heaps().stream().map(Heap::rootName).distinct().toList();
        }
    }

    private final Limits limits;

    public Doctor(Limits limits) {
        this.limits = limits;
    }

    /** Connects and examines. If a lock keeps Weir even from finding the queue, the report names who holds it. */
    public Report examine(Profile profile) {
        try (Attachment attachment = Attachment.open(profile)) {
            return examine(attachment);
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

    private Report underLock(Source source) {
        try (Database database = Database.open(source)) {
            Patient patient = Patient.of(database, database.read(LockCheck::lockedTables));
            Map<Check, Outcome> outcomes = new EnumMap<>(Check.class);
            for (Check check : Check.values()) {
                outcomes.put(check, Outcome.cannotSee(LOCKED_OUT));
            }
            outcomes.put(
                    Check.LOCKS,
                    patient.tables().isEmpty()
                            ? Outcome.cannotSee("The lock went before Weir could see whose it was. Check again.")
                            : attempt(() -> locks(patient)));
            outcomes.put(Check.VACUUM_HORIZON, attempt(() -> horizon(patient)));
            return report(null, patient.server().describe(), patient, outcomes);
        }
    }

    /** Examines an open queue. It fails only if the server cannot be reached or the queue is gone. */
    public Report examine(Attachment attachment) {
        // First, since it fits the queue afresh.
        Outcome rights = attempt(() -> attachment.database().read(new RightsCheck(attachment)::run));
        MappedQueue queue = attachment.whole();
        List<Long> roots = Tables.roots(queue);
        Patient watched = Patient.of(attachment.database(), roots);
        if (!watched.tables().oids().contains(queue.jobs().relation().oid())) {
            throw new DatabaseException(Kind.SCHEMA_CHANGED, "The table " + queue.name() + " is gone.", null);
        }
        Patient patient = watched;
        String server = watched.server().describe();
        if (watched.server().standby() && attachment.profile().primary() != null) {
            try {
                Patient primary = Patient.of(attachment.primary(), roots);
                boolean same = !primary.server().standby() && primary.names().equals(watched.names());
                patient = same ? primary : watched;
                server += same ? " and its primary" : ". The server named as its primary is not its primary";
            } catch (DatabaseException failure) {
                server += ". Its primary was left out: " + failure.getMessage();
            }
        }
        Map<Check, Outcome> outcomes = examine(queue, patient);
        outcomes.put(Check.RIGHTS, rights);
        return report(queue.name(), server, patient, outcomes);
    }

    private Map<Check, Outcome> examine(MappedQueue queue, Patient patient) {
        Map<Check, Outcome> outcomes = new EnumMap<>(Check.class);
        Tables tables = patient.tables();
        outcomes.put(Check.LOCKS, attempt(() -> locks(patient)));
        outcomes.put(Check.VACUUM_HORIZON, attempt(() -> horizon(patient)));

        MappedTable documents = queue.documents();
        Tables churning = tables.where(
                heap -> documents == null || heap.root() != documents.relation().oid());
        VacuumChecks vacuum = new VacuumChecks(patient.server(), tables, churning, limits);
        outcomes.put(Check.DEAD_ROWS, vacuum.deadRows());
        outcomes.put(Check.AUTOVACUUM, vacuum.autovacuum());
        outcomes.put(Check.TRANSACTION_ID_AGE, vacuum.idAge());
        outcomes.put(Check.UNLOGGED_TABLES, UnloggedCheck.run(tables));

        Database database = patient.database();
        IndexChecks indexes = new IndexChecks(queue, tables, limits);
        outcomes.put(Check.CLAIM_INDEX, attempt(() -> database.read(indexes::claim)));
        if (!queue.mapping().deletesFinished()) {
            outcomes.put(Check.COUNTING_INDEX, attempt(() -> database.read(indexes::counting)));
        }
        if (queue.outbox() != null) {
            outcomes.put(Check.OUTBOX_INDEX, attempt(() -> database.read(indexes::outbox)));
        }
        outcomes.put(Check.SEARCH_INDEXES, attempt(() -> database.read(indexes::search)));
        outcomes.put(Check.INVALID_INDEXES, attempt(() -> database.read(new InvalidIndexCheck(tables)::run)));
        if (queue.jobs().relation().view()) {
            // A view has no rows, indexes or statistics, so each check would pass on nothing.
            String why = queue.name() + " is a view, and Weir does not look at the tables under it.";
            outcomes.replaceAll((check, outcome) -> check == Check.LOCKS || check == Check.VACUUM_HORIZON
                    ? outcome.butCannotSee(why)
                    : Outcome.cannotSee(why));
        }
        return outcomes;
    }

    private Outcome locks(Patient patient) {
        return patient.database().read(new LockCheck(patient.server(), patient.tables(), limits)::run);
    }

    private Outcome horizon(Patient patient) {
        return patient.database().read(new HorizonCheck(patient.server(), patient.tables(), limits)::run);
    }

    private static Outcome attempt(Supplier<Outcome> check) {
        try {
            return check.get();
        } catch (DatabaseException failure) {
            return switch (failure.kind()) {
                // Each further check would wait for the same dead link.
                case UNREACHABLE, PASSWORD, NO_DATABASE, TOO_MANY_CONNECTIONS -> throw failure;
                case LOCKED -> Outcome.cannotSee(LOCKED_OUT);
                default -> Outcome.cannotSee(String.valueOf(failure.getMessage()));
            };
        }
    }

    private static Report report(@Nullable String queue, String server, Patient patient, Map<Check, Outcome> outcomes) {
        return new Report(queue, server, patient.server().at(), Collections.unmodifiableMap(outcomes));
    }
}
