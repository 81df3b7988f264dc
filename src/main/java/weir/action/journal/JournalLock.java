package weir.action.journal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The sole right to write an action's log: a lock on a marker file, which the system lifts when a process dies. A
 * marker that no one holds belongs to an action that was cut off, whose commits must be looked up.
 */
public final class JournalLock implements AutoCloseable {
    /** Closing any channel to a file lifts the whole process's locks on it, so a held marker is never opened again. */
    private static final Set<String> HELD = ConcurrentHashMap.newKeySet();

    private final Path marker;
    private final FileChannel channel;

    private JournalLock(Path marker, FileChannel channel) {
        this.marker = marker;
        this.channel = channel;
    }

    /** Empty if someone holds the marker, or has removed it. */
    static Optional<JournalLock> on(Path marker) throws IOException {
        if (!HELD.add(name(marker))) {
            return Optional.empty();
        }
        boolean won = false;
        FileChannel channel = null;
        try {
            channel = FileChannel.open(marker, StandardOpenOption.WRITE);
            won = channel.tryLock() != null && Files.exists(marker);
            return won ? Optional.of(new JournalLock(marker, channel)) : Optional.empty();
        } catch (NoSuchFileException removed) {
            return Optional.empty();
        } finally {
            if (!won) {
                if (channel != null) {
                    channel.close();
                }
                HELD.remove(name(marker));
            }
        }
    }

    /** Marks the action as closed: the outcome of each of its commits is recorded. */
    void removeMarker() throws IOException {
        Files.delete(marker);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException failure) {
            throw JsonLines.unwritable(marker, failure);
        } finally {
            HELD.remove(name(marker));
        }
    }

    private static String name(Path marker) {
        return marker.getFileName().toString();
    }
}
