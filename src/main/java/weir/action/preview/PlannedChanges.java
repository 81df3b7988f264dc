package weir.action.preview;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.action.journal.JsonLines;
import weir.action.rules.Move;
import weir.action.rules.PlannedChange;
import weir.model.UsageException;
import weir.store.AtomicFile;
import weir.store.JsonFiles;

/**
 * A preview's changes, in order. Those of a large one go to a temporary file, so that memory does not grow with the
 * action. The file is deleted when the list is collected or Weir ends.
 */
public final class PlannedChanges implements Iterable<PlannedChange> {
    /** In the rows of {@link PlannedChange#weight}, as the next is. */
    private static final int MAX_IN_MEMORY = 20_000;

    private static final int CHUNK = 2_500;

    private record Chunk(long position, int length) {}

    private final Path folder;
    private final List<PlannedChange> first = new ArrayList<>();
    private final List<Chunk> chunks = new ArrayList<>();
    private final List<PlannedChange> last = new ArrayList<>();
    private @Nullable FileChannel file;
    private int firstWeight;
    private int lastWeight;
    private int size;
    private long pages;
    private boolean reinserts;

    public PlannedChanges(Path folder) {
        this.folder = folder;
    }

    public void add(PlannedChange change) {
        size++;
        pages += change.pages();
        reinserts |= change.move() == Move.REINSERT;
        if (firstWeight < MAX_IN_MEMORY) {
            first.add(change);
            firstWeight += change.weight();
            return;
        }
        last.add(change);
        lastWeight += change.weight();
        if (lastWeight >= CHUNK) {
            write(JsonFiles.MAPPER.writeValueAsBytes(last));
            last.clear();
            lastWeight = 0;
        }
    }

    int size() {
        return size;
    }

    long pages() {
        return pages;
    }

    /** Whether any change puts a deleted row back. */
    public boolean reinserts() {
        return reinserts;
    }

    @Override
    public Iterator<PlannedChange> iterator() {
        Stream<PlannedChange> spilled = chunks.stream().flatMap(chunk -> Stream.of(read(chunk)));
        return Stream.concat(first.stream(), Stream.concat(spilled, last.stream()))
                .iterator();
    }

    private void write(byte[] json) {
        try {
            if (file == null) {
                Path path = Files.createTempFile(Files.createDirectories(folder), "preview-", ".tmp");
                file = FileChannel.open(
                        path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            }
            chunks.add(new Chunk(file.position(), json.length));
            Channels.newOutputStream(file).write(json);
        } catch (IOException unwritable) {
            throw new UsageException("Cannot keep a preview this large in " + folder + ": "
                    + AtomicFile.reason(unwritable) + ". Free some space, or act on fewer jobs at once.");
        }
    }

    private PlannedChange[] read(Chunk chunk) {
        try {
            InputStream bytes =
                    Channels.newInputStream(Objects.requireNonNull(file).position(chunk.position()));
            return JsonFiles.MAPPER.readValue(bytes.readNBytes(chunk.length()), PlannedChange[].class);
        } catch (IOException unreadable) {
            throw JsonLines.unreadable(folder, unreadable);
        }
    }
}
