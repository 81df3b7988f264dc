package weir.action.liveness;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import weir.action.journal.ActionPlace;
import weir.action.journal.Journal;
import weir.action.rules.RowVersion;
import weir.model.UsageException;
import weir.store.JsonFiles;

/** Stores when previews first saw each version of a running job's row. A lost entry only restarts the wait. */
public final class FirstSeenStore {
    /** About 3 MB, within what {@link JsonFiles} reads. */
    static final int MAX_ENTRIES = 40_000;

    private static final int VERSION = 1;

    record Stored(int version, Map<String, Instant> firstSeen) {
        Stored {
            if (firstSeen == null || firstSeen.containsValue(null)) {
                throw new UsageException("\"first_seen\" needs a time for each job.");
            }
        }
    }

    private final Path file;

    public FirstSeenStore(Journal journal) {
        file = journal.folder().resolve("sightings.json");
    }

    /**
     * Names one version of one row. Versions are only ever compared for equality, so neither wraparound nor freezing
     * matters. The server's start is part of the name, since a restored or promoted copy hands out the same ids again.
     */
    static String name(ActionPlace queue, RowVersion row) {
        String whole = String.join(
                "\0",
                queue.cluster(),
                queue.serverStarted(),
                queue.database(),
                queue.table(),
                row.job(),
                Long.toString(row.version()));
        return UUID.nameUUIDFromBytes(whole.getBytes(StandardCharsets.UTF_8)).toString();
    }

    Map<String, Instant> read() {
        return Files.exists(file) ? JsonFiles.read(file, Stored.class, VERSION).firstSeen() : Map.of();
    }

    /** Adds these in front. Past the limit, the entries that no preview has seen for longest are dropped. */
    void keep(Map<String, Instant> met) {
        JsonFiles.locked(file, () -> {
            Map<String, Instant> kept = new LinkedHashMap<>(met);
            read().forEach((name, at) -> {
                if (kept.size() < MAX_ENTRIES) {
                    kept.putIfAbsent(name, at);
                }
            });
            JsonFiles.write(file, new Stored(VERSION, kept));
        });
    }
}
