package weir.model;

import java.nio.charset.StandardCharsets;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which queue this is, whatever address, role, saved connection or mapping file reaches it. History, alerts and the
 * journal are all kept by it.
 *
 * @param server the address at which Weir first saw the server, which need not be the one in use
 * @param database as it was named at that address
 * @param table with its schema
 * @param rowFilter the mapping's {@code where}; null for all rows
 * @param namedQueue null for all of the table's named queues
 */
public record QueueIdentity(
        String server,
        String database,
        String table,
        @Nullable String rowFilter,
        @Nullable String namedQueue) {
    private static final int MAX_READABLE_LENGTH = 60;
    private static final int HASH_LENGTH = 13;

    public QueueIdentity withoutRowFilter() {
        return new QueueIdentity(server, database, table, null, namedQueue);
    }

    public QueueIdentity within(String queue) {
        return new QueueIdentity(server, database, table, rowFilter, queue);
    }

    /** What the names of the queue's files begin with. It is part of the stored format. */
    public String fileName() {
        String readable = database + "." + table;
        String whole = server + "/" + readable + "\n" + namedQueue + (rowFilter == null ? "" : "\n" + rowFilter);
        String safe = readable.replaceAll("[^\\w.]", "_");
        String hash =
                UUID.nameUUIDFromBytes(whole.getBytes(StandardCharsets.UTF_8)).toString();
        return safe.substring(0, Math.min(MAX_READABLE_LENGTH, safe.length())) + "-" + hash.substring(0, HASH_LENGTH);
    }
}
