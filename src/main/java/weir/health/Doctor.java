package weir.health;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.Transaction;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.scan.PacedReader;
import weir.scan.Progress;

/**
 * Looks for what makes a PostgreSQL queue slow. It reads only catalogs and statistics, each check in a transaction of
 * its own, so that one that is refused or slow leaves the others standing.
 */
public record Doctor(HealthThresholds limits) {
    private static final String LOCKED_OUT = "Weir cannot read the table's definition while it is locked.";

    /** The server that is being examined, and the queue's tables on it. */
    private record Examined(PacedReader reader, ServerFacts server, PartitionGroup tables) {
        static Examined of(Database database, Progress progress, List<Long> roots) {
            PacedReader reader = new PacedReader(database, progress);
            return reader.read(transaction -> new Examined(
                    reader,
                    ServerFacts.read(transaction),
                    new PartitionGroup(TableStatistics.under(transaction, roots))));
        }

        List<String> names() {
            return tables.parts().stream()
                    .map(TableStatistics::rootName)
                    .distinct()
                    .toList();
        }
    }

    /** Connects and examines. If a lock keeps Weir even from finding the queue, the report names who holds it. */
    public HealthReport examine(Profile profile) {
        try (QueueConnection connection = QueueConnection.open(profile)) {
            return examine(connection, Progress.NONE);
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
            Examined examined = Examined.of(database, Progress.NONE, database.read(LockCheck::lockedTables));
            Map<HealthCheck, CheckOutcome> outcomes = blockers(examined);
            for (HealthCheck check : HealthCheck.values()) {
                outcomes.putIfAbsent(check, CheckOutcome.cannotSee(LOCKED_OUT));
            }
            if (examined.tables().isEmpty()) {
                outcomes.put(
                        HealthCheck.LOCKS,
                        CheckOutcome.cannotSee("The lock went before Weir could see whose it was. Check again."));
            }
            return report(null, examined.server().describe(), examined, outcomes);
        }
    }

    /** Examines an open queue, at the pace of the progress. It fails only if the server cannot be reached or the queue is gone. */
    public HealthReport examine(QueueConnection connection, Progress progress) {
        // This check comes first, since it resolves the mapping against the tables again.
        CheckOutcome rights =
                attempt(new PacedReader(connection.database(), progress), new RightsCheck(connection)::run);
        MappedQueue queue = connection.whole();
        List<Long> roots = PartitionGroup.roots(queue);
        Examined watched = Examined.of(connection.database(), progress, roots);
        if (!watched.tables().oids().contains(queue.jobs().relation().oid())) {
            throw new DatabaseException(Kind.SCHEMA_CHANGED, "The table " + queue.name() + " is gone.", null);
        }
        Examined examined = watched;
        String server = watched.server().describe();
        if (watched.server().standby() && connection.profile().primary() != null) {
            try {
                Examined primary = Examined.of(connection.primary(), progress, roots);
                boolean same = !primary.server().standby() && primary.names().equals(watched.names());
                examined = same ? primary : watched;
                server += same ? " and its primary" : ". The server named as its primary is not its primary";
            } catch (DatabaseException failure) {
                server += ". Its primary was left out: " + failure.getMessage();
            }
        }
        Map<HealthCheck, CheckOutcome> outcomes = examine(queue, examined);
        outcomes.put(HealthCheck.RIGHTS, rights);
        return report(queue.name(), server, examined, outcomes);
    }

    private Map<HealthCheck, CheckOutcome> examine(MappedQueue queue, Examined examined) {
        Map<HealthCheck, CheckOutcome> outcomes = blockers(examined);
        PartitionGroup tables = examined.tables();

        MappedTable documents = queue.documents();
        PartitionGroup busyTables = tables.where(
                part -> documents == null || part.root() != documents.relation().oid());
        VacuumChecks vacuum = new VacuumChecks(examined.server(), tables, busyTables, limits);
        outcomes.put(HealthCheck.DEAD_ROWS, vacuum.deadRows());
        outcomes.put(HealthCheck.AUTOVACUUM, vacuum.autovacuum());
        outcomes.put(HealthCheck.TRANSACTION_ID_AGE, vacuum.idAge());
        outcomes.put(HealthCheck.UNLOGGED_TABLES, UnloggedCheck.run(tables));

        PacedReader reader = examined.reader();
        IndexChecks indexes = new IndexChecks(queue.withoutSideTables(), tables, limits);
        outcomes.put(HealthCheck.CLAIM_INDEX, attempt(reader, indexes::claim));
        if (!queue.capabilities().retention().deletesFinished()) {
            outcomes.put(HealthCheck.COUNTING_INDEX, attempt(reader, indexes::counting));
        }
        if (queue.outbox() != null) {
            outcomes.put(HealthCheck.OUTBOX_INDEX, attempt(reader, indexes::outbox));
        }
        outcomes.put(HealthCheck.SEARCH_INDEXES, attempt(reader, indexes::search));
        outcomes.put(HealthCheck.INVALID_INDEXES, attempt(reader, new InvalidIndexCheck(tables)::run));
        if (queue.jobs().relation().view()) {
            // A view has no rows, indexes or statistics, so each check would pass on nothing.
            String why = queue.name() + " is a view, and Weir does not look at the tables under it.";
            outcomes.replaceAll((check, outcome) -> check == HealthCheck.LOCKS || check == HealthCheck.VACUUM_HORIZON
                    ? outcome.butCannotSee(why)
                    : CheckOutcome.cannotSee(why));
        }
        return outcomes;
    }

    /** The checks that work while the tables are locked. */
    private Map<HealthCheck, CheckOutcome> blockers(Examined examined) {
        LockCheck locks = new LockCheck(examined.server(), examined.tables(), limits);
        VacuumBlockerCheck horizon = new VacuumBlockerCheck(examined.server(), examined.tables(), limits);
        return new EnumMap<>(Map.of(
                HealthCheck.LOCKS,
                attempt(examined.reader(), locks::run),
                HealthCheck.VACUUM_HORIZON,
                attempt(examined.reader(), horizon::run)));
    }

    private static CheckOutcome attempt(PacedReader reader, Function<Transaction, CheckOutcome> check) {
        try {
            return reader.read(check);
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
            @Nullable String queue, String server, Examined examined, Map<HealthCheck, CheckOutcome> outcomes) {
        return new HealthReport(queue, server, examined.server().at(), Collections.unmodifiableMap(outcomes));
    }
}
