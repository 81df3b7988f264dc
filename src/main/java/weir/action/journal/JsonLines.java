package weir.action.journal;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.JsonNode;
import weir.model.UsageException;
import weir.store.AtomicFile;
import weir.store.JsonFiles;

/** The journal's files: a versioned JSON object a line, only ever added to. */
public final class JsonLines {
    static final int VERSION = 2;

    private JsonLines() {}

    /** Returns once the lines are on the disk. The caller must be the file's only writer for that long. */
    static void append(Path file, List<?> lines) {
        try (FileChannel channel =
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            long end = channel.size();
            ByteBuffer last = ByteBuffer.allocate(1);
            if (end > 0 && channel.read(last, end - 1) == 1 && last.get(0) != '\n') {
                bytes.write('\n');
            }
            for (Object line : lines) {
                bytes.writeBytes(JsonFiles.MAPPER.writeValueAsBytes(line));
                bytes.write('\n');
            }
            bytes.writeTo(Channels.newOutputStream(channel.position(end)));
            channel.force(false);
        } catch (IOException unwritable) {
            throw unwritable(file, unwritable);
        }
    }

    /** Skips lines that a crash or a full disk cut short. No commit was sent after such a line. */
    static <T> void read(Path file, Class<T> type, Predicate<String> wanted, Consumer<T> each) {
        if (!Files.exists(file)) {
            return;
        }
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                JsonNode tree = wanted.test(line) ? whole(line) : JsonFiles.MAPPER.missingNode();
                if (tree.path("version").asInt(0) > VERSION) {
                    throw new UsageException(file + " was written by a newer Weir. Upgrade Weir to read it.");
                }
                if (tree.isObject()) {
                    each.accept(JsonFiles.MAPPER.treeToValue(tree, type));
                }
            }
        } catch (IOException | JacksonException unreadable) {
            throw unreadable(file, unreadable);
        }
    }

    public static UsageException unreadable(Path file, Exception cause) {
        return new UsageException("Cannot read the journal at " + file + ": " + AtomicFile.reason(cause) + ".");
    }

    static UsageException unwritable(Path file, Exception cause) {
        return new UsageException("Cannot write the journal at " + file + ": " + AtomicFile.reason(cause)
                + ". Weir changes nothing that it cannot record, so free some space or mend the folder's rights.");
    }

    private static JsonNode whole(String line) {
        try {
            return JsonFiles.MAPPER.readTree(line);
        } catch (StreamReadException torn) {
            return JsonFiles.MAPPER.missingNode();
        }
    }
}
