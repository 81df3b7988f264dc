package weir.action.journal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A line for each action that is over, so that listing them reads none of their rows. Every Weir adds to it. */
final class JournalIndex {
    /** File locks are held by a process, not by a thread, and any close within the process would lift one. */
    private static final Object IN_THIS_PROCESS = new Object();

    /**
     * One action.
     *
     * @param ids see {@link JobChange#searchKeys}; null where there are so many that a key file has them
     */
    record Line(int version, JournalEntry entry, @Nullable List<String> ids) {}

    private final Path file;
    private final Map<String, Line> lines = new HashMap<>();
    private long bytesRead;

    JournalIndex(Path file) {
        this.file = file;
    }

    void add(JournalEntry entry, @Nullable List<String> ids) throws IOException {
        synchronized (IN_THIS_PROCESS) {
            try (FileChannel channel = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                // Beyond any end, so that systems whose locks also bar readers let them through.
                channel.lock(Long.MAX_VALUE - 1, 1, false);
                JsonLines.append(channel, new Line(JsonLines.VERSION, entry, ids));
            }
        }
    }

    /** Reads only what was added since the last call. */
    synchronized List<Line> all() {
        byte[] added = added();
        int whole = added.length;
        while (whole > 0 && added[whole - 1] != '\n') {
            whole--;
        }
        JsonLines.read(
                file,
                new ByteArrayInputStream(added, 0, whole),
                Line.class,
                _ -> true,
                line -> lines.put(line.entry().id(), line));
        bytesRead += whole;
        return List.copyOf(lines.values());
    }

    private byte[] added() {
        synchronized (IN_THIS_PROCESS) {
            if (file.toFile().length() < bytesRead) {
                // Someone has archived the journal.
                lines.clear();
                bytesRead = 0;
            }
            if (!Files.exists(file)) {
                return new byte[0];
            }
            try (InputStream bytes = Files.newInputStream(file)) {
                bytes.skipNBytes(bytesRead);
                return bytes.readAllBytes();
            } catch (IOException unreadable) {
                throw JsonLines.unreadable(file, unreadable);
            }
        }
    }
}
