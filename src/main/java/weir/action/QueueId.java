package weir.action;

import org.jspecify.annotations.Nullable;

/**
 * Which queue an action was taken on.
 *
 * @param cluster the server's system identifier, within which transaction ids mean something; null if it is withheld
 * @param serverStarted tells the same server behind another address, such as a tunnel, from a copy of it
 */
public record QueueId(
        String host,
        String port,
        String database,
        String table,
        @Nullable String cluster,
        @Nullable String serverStarted) {

    boolean isSameQueue(QueueId other) {
        boolean sameAddress = host.equalsIgnoreCase(other.host) && port.equals(other.port);
        boolean sameServer = serverStarted != null && serverStarted.equals(other.serverStarted);
        return database.equals(other.database) && table.equals(other.table) && (sameAddress || sameServer);
    }

    /** False once the database has been rebuilt or upgraded, which starts its transaction ids afresh. */
    boolean sharesTransactionsWith(QueueId other) {
        return cluster == null || other.cluster == null || cluster.equals(other.cluster);
    }

    public String describe() {
        return table + " in " + host + ":" + port + "/" + database;
    }
}
