package weir.identity;

import java.util.Locale;
import java.util.Set;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.libpq.Source;
import weir.mapping.resolve.MappedQueue;
import weir.sql.Sql;

/**
 * What a server said of itself at one address. No one fact identifies a server: copies share its system identifier,
 * pg_upgrade changes that, and a tunnel's port may lead elsewhere tomorrow.
 *
 * @param database as the connection names it, which a pooler may translate into {@code realDatabase}
 * @param systemId null if the role may not read it
 * @param started the start time as the journal spells it. To the microsecond, it names one run of one server
 * @param startedAt in epoch seconds by the server's clock, like {@code seenAt}
 * @param ownAddress where the server itself says that it listens, which no tunnel or pooler changes
 * @param statisticsReset survives a clean restart, but not the recovery from a crash, a snapshot or a base backup
 */
public record ServerVisit(
        String address,
        String database,
        String realDatabase,
        @Nullable String systemId,
        String started,
        double startedAt,
        double seenAt,
        String ownAddress,
        @Nullable String statisticsReset,
        boolean standby,
        int majorVersion,
        long tableOid) {
    private static final String CONTROL = "pg_control_system()";
    private static final String STATISTICS_RESET = "pg_stat_get_bgwriter_stat_reset_time()";
    private static final String UNKNOWN = "";

    static ServerVisit read(Database database, MappedQueue queue) {
        return read(database, queue, addressOf(database.source()));
    }

    static ServerVisit read(Database database, MappedQueue queue, String address) {
        return database.read(transaction -> {
            // A statement that so much as names a withheld function is refused.
            Set<String> allowed = transaction
                    .query(Sql.load(ServerVisit.class, "allowed"))
                    .bindArray("functions", String.class, CONTROL, STATISTICS_RESET)
                    .mapTo(String.class)
                    .set();
            Sql visit = Sql.load(ServerVisit.class, "visit")
                    .with("system_id", allowed.contains(CONTROL) ? "(" + CONTROL + ").system_identifier" : "NULL")
                    .with("statistics_reset", allowed.contains(STATISTICS_RESET) ? STATISTICS_RESET : "NULL");
            return transaction
                    .query(visit)
                    .bind("address", address)
                    .bind("database", database.source().database())
                    .bind("table", queue.jobs().relation().sql())
                    .map(ConstructorMapper.of(ServerVisit.class))
                    .one();
        });
    }

    static String addressOf(Source source) {
        return source.address().toLowerCase(Locale.ROOT);
    }

    /** All that this standby tells of its primary, to which watching does not connect. */
    ServerVisit ofPrimary(Source primary) {
        return new ServerVisit(
                addressOf(primary),
                primary.database(),
                realDatabase,
                systemId,
                UNKNOWN,
                0,
                0,
                UNKNOWN,
                null,
                false,
                0,
                0);
    }

    boolean isAt(String otherAddress, String otherDatabase) {
        return database.equals(otherDatabase) && isAt(otherAddress);
    }

    boolean isAt(String otherAddress) {
        return numeric(address).equals(numeric(otherAddress));
    }

    static String numeric(String address) {
        return address.replaceFirst("^localhost:", "127.0.0.1:");
    }

    boolean mayShareSystemId(@Nullable String other) {
        return systemId == null || other == null || systemId.equals(other);
    }

    boolean isSameRun(ServerVisit other) {
        return started.equals(other.started) && mayShareSystemId(other.systemId);
    }

    /** Whether this is that server, restarted cleanly where it was. It holds through any address. */
    boolean isCleanRestartOf(ServerVisit earlier) {
        return keptStatisticsOf(earlier) && ownAddress.equals(earlier.ownAddress);
    }

    /** Whether a port that may be a tunnel's still leads to that server, after a crash, a move or pg_upgrade. */
    boolean mayContinue(ServerVisit earlier) {
        boolean samePlace = ownAddress.equals(earlier.ownAddress) || earlier.ownAddress.equals(UNKNOWN);
        if (mayShareSystemId(earlier.systemId)) {
            return samePlace || isContainerRestartOf(earlier);
        }
        // pg_upgrade keeps a table's oid.
        return samePlace && majorVersion > earlier.majorVersion && tableOid == earlier.tableOid;
    }

    /** A container may come back with another IP address, though on the same port. */
    private boolean isContainerRestartOf(ServerVisit earlier) {
        String port = ownAddress.substring(ownAddress.lastIndexOf(':'));
        return keptStatisticsOf(earlier) && earlier.ownAddress.endsWith(port) && startedAt > earlier.seenAt;
    }

    private boolean keptStatisticsOf(ServerVisit earlier) {
        return statisticsReset != null && statisticsReset.equals(earlier.statisticsReset);
    }

    /** Two runs that look alike but were up at the same time are on two machines, so neither is the other's restart. */
    boolean ranAlongside(ServerVisit other) {
        return ownAddress.equals(other.ownAddress)
                && standby == other.standby
                && !started.equals(other.started)
                && startedAt < other.seenAt
                && other.startedAt < seenAt;
    }
}
