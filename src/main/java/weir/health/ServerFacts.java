package weir.health;

import java.time.Instant;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.sql.Sql;

/**
 * What the checks need to know of a server and of Weir's role on it.
 *
 * @param role quoted for SQL
 * @param seesSessions the role may see what other roles' sessions are doing
 */
public record ServerFacts(
        Instant at,
        int majorVersion,
        boolean standby,
        String role,
        boolean seesSessions,
        boolean autovacuum,
        boolean trackCounts,
        double naptimeSeconds,
        long freezeMaxAge,
        @Nullable String oldestDatabase,
        long oldestDatabaseAge,
        @Nullable String adminRole,
        boolean allowsAlterSystem) {

    static ServerFacts read(Transaction transaction) {
        return transaction
                .query(Sql.load(ServerFacts.class, "server"))
                .bindArray("admin_roles", String.class, Hosting.SERVICES.keySet())
                .map(ConstructorMapper.of(ServerFacts.class))
                .one();
    }

    Hosting hosting() {
        return new Hosting(adminRole, allowsAlterSystem);
    }

    String describe() {
        return "PostgreSQL " + majorVersion + (standby ? " standby" : " primary");
    }

    /** Why a standby cannot answer for something that happens on its primary; null on a primary. */
    @Nullable
    String onlyPrimaryKnows(String what) {
        return standby
                ? "This is a standby, and only its primary knows " + what
                        + ". Name the primary in the connection (--primary URL)."
                : null;
    }
}
