package weir.alert;

import org.jspecify.annotations.Nullable;

/**
 * The queue that alerts are about.
 *
 * @param id the same for every Weir that shares the queue's alerts
 * @param description the connection, table, server, named queue and row filter, in words
 * @param namedQueue null unless one is chosen
 */
record AlertSubject(
        String id,
        String connection,
        String description,
        @Nullable String namedQueue) {}
