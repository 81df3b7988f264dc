package weir.action.journal;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Source;
import weir.identity.KnownServers;
import weir.model.QueueIdentity;
import weir.model.UsageException;

/**
 * Where an action was taken, as the journal stores it: the address used, and what the server said of itself then.
 * {@link #tableIdentity} tells which queue that is, and {@link ServerLineage} whether a write may follow on from it.
 *
 * @param namedQueue the one that the action was narrowed to; null for all, and in format 1, which did not record it
 * @param cluster the server's system identifier, which its copies and standbys share; null if it is withheld
 * @param serverStarted tells the same running server behind another address, such as a tunnel, from a copy of it
 * @param oids of the database and the table, which change when either is dropped and made again; null in format 1
 */
public record ActionPlace(
        String host,
        String port,
        String database,
        String table,
        @Nullable String namedQueue,
        @Nullable String cluster,
        @Nullable String serverStarted,
        @Nullable String oids) {

    /** A place of which the server has said nothing. */
    public static ActionPlace named(String host, String port, String database, String table) {
        return new ActionPlace(host, port, database, table, null, null, null, null);
    }

    /** The audit lists a table's actions together, whatever their named queue or row filter. */
    QueueIdentity tableIdentity(KnownServers.Lookup servers) {
        String address = (Source.bracketed(host) + ":" + port).toLowerCase(Locale.ROOT);
        return servers.tableAt(address, database, table, cluster, serverStarted);
    }

    /** Whether the names match, and the address, system identifier or start time. It holds for a restored copy too. */
    public boolean mayBeSameTable(ActionPlace other) {
        boolean sameAddress = host.equalsIgnoreCase(other.host) && port.equals(other.port);
        boolean sameOrigin = cluster != null && cluster.equals(other.cluster);
        return hasNamesOf(other) && (sameAddress || sameOrigin || isSameRun(other));
    }

    public boolean hasNamesOf(ActionPlace other) {
        return database.equals(other.database) && table.equals(other.table);
    }

    /** Whether both were read from one server, with no restart in between. */
    boolean isSameRun(ActionPlace other) {
        return serverStarted != null && serverStarted.equals(other.serverStarted);
    }

    /** Refuses to go on with a preview of this queue on any other table or server, where its row versions mean nothing. */
    public void requireStillReached(@Nullable String startedNow, @Nullable String oidsNow) {
        if (!Objects.equals(serverStarted, startedNow) || !Objects.equals(oids, oidsNow)) {
            throw new UsageException(
                    "Since the preview, " + server() + " has restarted or come to lead to another server, or " + table
                            + " was made anew. Preview it again.");
        }
    }

    /** False once the database has been rebuilt or upgraded, which starts its transaction ids afresh. */
    boolean sharesTransactionsWith(ActionPlace other) {
        return cluster == null || other.cluster == null || cluster.equals(other.cluster);
    }

    public ActionPlace within(@Nullable String queue) {
        return new ActionPlace(host, port, database, table, queue, cluster, serverStarted, oids);
    }

    /** Such as "db.example.com:5432". */
    public String server() {
        return host + ":" + port;
    }

    /** Such as "public.tasks in db.example.com:5432/app". An action's target names the named queue. */
    public String describe() {
        return table + " in " + server() + "/" + database;
    }
}
