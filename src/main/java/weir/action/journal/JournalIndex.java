package weir.action.journal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import weir.sql.Sql;
import weir.store.JsonFiles;

/** The SQLite index of the actions that are over, within one transaction. With it, listing and searching read no log. */
record JournalIndex(Handle handle) {
    static final List<Sql> FORMATS = List.of(sql("index-format-1"));

    private static final int MAX_IDS_OF_SMALL_ACTION = 200;

    /** A line of an older Weir's {@code index.jsonl}. A bulk action's ids are null, and hashed in a file of their own. */
    record OldLine(
            int version, JournalEntry entry, @Nullable List<String> ids) {}

    /** Returns how many ids it stored. */
    int add(JournalEntry entry, long[] changedHashes) {
        handle.createUpdate(sql("index-add").text())
                .bind("id", entry.id())
                .bind(
                        "began",
                        ChronoUnit.MICROS.between(Instant.EPOCH, entry.intent().at()))
                .bind("bulk", changedHashes.length > MAX_IDS_OF_SMALL_ACTION)
                .bind("entry", JsonFiles.MAPPER.writeValueAsString(entry))
                .execute();
        return handle.createUpdate(sql("index-add-changed").text())
                .bind("id", entry.id())
                .bind("hashes", Arrays.toString(changedHashes))
                .execute();
    }

    Set<String> ids() {
        return handle.createQuery("SELECT id FROM actions").mapTo(String.class).set();
    }

    /**
     * The newest actions that pass the test, which is told whether each changed one of the ids.
     *
     * @param parsed a cache of entries, since parsing them all again would be most of a search's time
     */
    List<JournalEntry> find(
            IdSet ids, BiPredicate<JournalEntry, Boolean> test, int limit, Map<String, JournalEntry> parsed) {
        return handle.createQuery(sql("index-list").text())
                .bind("hashes", Arrays.toString(ids.sortedHashes()))
                .map((row, _) -> {
                    byte[] json = row.getBytes("entry");
                    JournalEntry entry = parsed.computeIfAbsent(
                            row.getString("id") + Arrays.hashCode(json),
                            _ -> JsonFiles.MAPPER.readValue(json, JournalEntry.class));
                    return Map.entry(entry, row.getBoolean("changed_one"));
                })
                .withStream(rows -> rows.filter(row -> test.test(row.getKey(), row.getValue()))
                        .limit(limit)
                        .map(Map.Entry::getKey)
                        .toList());
    }

    /**
     * Adds what an older Weir indexed, which is all that is left of an action whose log was archived. Its files stay as
     * they are: that Weir may still be in use, and a rebuild needs them again.
     */
    void importOld(Path oldIndex, Path logs) {
        long bytes = oldIndex.toFile().length();
        if (bytes
                == handle.createQuery("SELECT bytes FROM imported")
                        .mapTo(Long.class)
                        .one()) {
            return;
        }
        Map<String, OldLine> lines = new LinkedHashMap<>();
        JsonLines.read(
                oldIndex,
                OldLine.class,
                _ -> true,
                line -> lines.put(line.entry().id(), line));
        lines.keySet().removeAll(ids());
        lines.forEach((id, line) -> add(
                line.entry(),
                line.ids() == null
                        ? oldHashes(logs.resolve(id + ".keys"))
                        : IdSet.of(line.ids()).sortedHashes()));
        handle.execute("UPDATE imported SET bytes = ?", bytes);
    }

    private static long[] oldHashes(Path keys) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Files.exists(keys) ? Files.readAllBytes(keys) : new byte[0]);
            long[] hashes = new long[bytes.remaining() / Long.BYTES];
            bytes.asLongBuffer().get(hashes);
            return hashes;
        } catch (IOException unreadable) {
            throw JsonLines.unreadable(keys, unreadable);
        }
    }

    private static Sql sql(String name) {
        return Sql.load(JournalIndex.class, name);
    }
}
