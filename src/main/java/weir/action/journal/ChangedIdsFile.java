package weir.action.journal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;

/** The sorted hashes of the ids that a bulk action changed, so that finding one takes a few small reads. */
final class ChangedIdsFile {
    private static final long FNV_START = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private ChangedIdsFile() {}

    static void write(Path file, long[] sortedHashes) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(sortedHashes.length * Long.BYTES);
        bytes.asLongBuffer().put(sortedHashes);
        Files.write(file, bytes.array(), StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
    }

    static long[] hashes(Collection<String> ids) {
        return ids.stream().mapToLong(ChangedIdsFile::hash).toArray();
    }

    static boolean holdsAny(Path file, long[] hashes) {
        try (FileChannel channel = FileChannel.open(file)) {
            for (long hash : hashes) {
                if (holds(channel, hash)) {
                    return true;
                }
            }
            return false;
        } catch (NoSuchFileException pruned) {
            return false;
        } catch (IOException unreadable) {
            throw JsonLines.unreadable(file, unreadable);
        }
    }

    private static boolean holds(FileChannel channel, long hash) throws IOException {
        ByteBuffer one = ByteBuffer.allocate(Long.BYTES);
        long low = 0;
        long high = channel.size() / Long.BYTES;
        while (low < high) {
            long middle = (low + high) / 2;
            channel.read(one.clear(), middle * Long.BYTES);
            if (one.getLong(0) == hash) {
                return true;
            } else if (one.getLong(0) < hash) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return false;
    }

    static long hash(String id) {
        long hash = FNV_START;
        for (byte part : id.getBytes(StandardCharsets.UTF_8)) {
            hash = (hash ^ (part & 0xff)) * FNV_PRIME;
        }
        return hash;
    }
}
