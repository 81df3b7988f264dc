package weir.team;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.identity.TeamVisit;
import weir.mapping.QueueConnection;
import weir.model.DatabaseException;
import weir.team.TeamDatabase.Lane;

/** Finds an open queue in the team's store by what its server says of itself, and remembers the answer. */
final class QueueLookup {
    private static final Duration KNOWN_FOR = Duration.ofMinutes(5);
    private static final Duration UNKNOWN_FOR = Duration.ofSeconds(15);

    private final TeamDatabase database;
    private final QueueConnection connection;
    private @Nullable TeamVisit visit;
    private volatile @Nullable QueueEntry entry;
    private volatile long goodUntil = System.nanoTime();
    private volatile long visitedAt;
    private boolean registered;

    QueueLookup(TeamDatabase database, QueueConnection connection) {
        this.database = database;
        this.connection = connection;
    }

    /** Empty until the store has answered. It does not block. */
    Optional<QueueEntry> known() {
        return Optional.ofNullable(entry);
    }

    QueueEntry entry() {
        return known().orElseGet(() -> refresh(false));
    }

    /** It throws if the store does not have the queue. */
    long number() {
        long number = entry().id();
        if (number == 0) {
            throw new DatabaseException(
                    DatabaseException.Kind.OTHER,
                    "The team does not have this queue yet. Record it with \"weir record\".");
        }
        return number;
    }

    /** It does not block. */
    void visitAgain() {
        visitedAt = System.nanoTime() - UNKNOWN_FOR.toNanos();
        goodUntil = System.nanoTime();
    }

    /** Asks again if the answer is old. With {@code adds}, it also notes the visit and adds the queue. */
    synchronized QueueEntry refresh(boolean adds) {
        QueueEntry known = entry;
        if (known != null && System.nanoTime() - goodUntil < 0 && (registered || !adds)) {
            return known;
        }
        if (adds) {
            return register();
        }
        TeamVisit now = visit();
        QueueEntry found = database.run(Lane.ALERTS, handle -> QueueEntry.find(handle, now));
        // After a crash of the server, a window keeps its queue until a recorder has visited again.
        return keep(known != null && known.id() != 0 && found.id() == 0 ? known : found);
    }

    synchronized QueueEntry register() {
        TeamVisit now = visit();
        QueueEntry added = TeamDatabase.needing(
                "weir_recorder", () -> database.run(Lane.ALERTS, handle -> QueueEntry.register(handle, now)));
        registered = true;
        return keep(added);
    }

    private QueueEntry keep(QueueEntry found) {
        entry = found;
        goodUntil = System.nanoTime() + (found.id() == 0 ? UNKNOWN_FOR : KNOWN_FOR).toNanos();
        return found;
    }

    /** While the store is down the server is not asked at every try, and while the server is, its last word holds. */
    private TeamVisit visit() {
        if (visit == null || System.nanoTime() - visitedAt > UNKNOWN_FOR.toNanos()) {
            try {
                visitedAt = System.nanoTime();
                visit = TeamVisit.read(connection, Team.computer());
            } catch (DatabaseException down) {
                if (visit == null) {
                    throw down;
                }
            }
        }
        return visit;
    }
}
