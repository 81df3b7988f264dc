package weir.history;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.identity.Identification;
import weir.model.DatabaseException;
import weir.model.Dimension;
import weir.model.QueueIdentity;
import weir.sql.Sql;
import weir.store.AppFolders;
import weir.store.AtomicFile;
import weir.store.SqliteFile;

/**
 * One queue's recorded past. A time with no data has no bucket. Methods block, and throw {@link
 * DatabaseException} if the store cannot be used.
 */
public final class History implements AutoCloseable {
    /** With its write-ahead log, the file stays under 200 MB. */
    static final long MAX_BYTES = 190_000_000;

    private static final List<Sql> FORMATS =
            List.of(Sql.load(History.class, "format-1"), Sql.load(History.class, "format-2"));

    private final SqliteFile store;
    private final AtomicLong revision = new AtomicLong();
    /** Files that may hold the same queue's past, from its server's other addresses. They are merged at first use. */
    private final List<Path> unmerged = new ArrayList<>();

    private volatile @Nullable String mergeProblem;

    History(@Nullable Path file, long maxBytes) {
        store = new SqliteFile(file, FORMATS, maxBytes);
    }

    public static History of(AppFolders home, Identification queue) {
        History history = at(fileOf(home, queue.identity()));
        queue.aliases().forEach(alias -> history.unmerged.add(fileOf(home, alias)));
        return history;
    }

    public static Path fileOf(AppFolders home, QueueIdentity queue) {
        return home.data().resolve("history").resolve(queue.fileName() + ".db");
    }

    public static History at(Path file) {
        return new History(file, MAX_BYTES);
    }

    public static History inMemory() {
        return new History(null, MAX_BYTES);
    }

    /** The buckets that overlap the range, oldest first. */
    public List<HistoryBucket> read(Instant from, Instant to, Resolution resolution) {
        return reading(tables -> tables.buckets(resolution, from.getEpochSecond(), ceiling(to)));
    }

    private static long ceiling(Instant time) {
        return time.getEpochSecond() + Integer.signum(time.getNano());
    }

    /** To the minute for a month, and to the hour before that. */
    public DimensionShares shares(Dimension dimension, Instant from, Instant to) {
        return reading(tables -> tables.sumOfShares(dimension, from.getEpochSecond(), ceiling(to)));
    }

    /** Adds ten-second buckets wherever there is none yet. */
    public void add(List<HistoryBucket> buckets) {
        Resolution step = Resolution.TEN_SECONDS;
        if (buckets.stream()
                .anyMatch(bucket -> bucket.seconds() != step.seconds() || bucket.startSecond() % step.seconds() != 0)) {
            throw new IllegalArgumentException("A bucket must last ten seconds and start on a multiple of ten");
        }
        List<HistoryBucket> ordered = buckets.stream()
                .sorted(Comparator.comparingLong(HistoryBucket::startSecond))
                .toList();
        write(tables -> tables.add(step, ordered));
        revise();
    }

    /** Adds each entry to the minute that holds its time. */
    public void addShares(Dimension dimension, Map<Instant, DimensionShares> shares) {
        Map<Long, DimensionShares> bySecond = new HashMap<>();
        shares.forEach((time, some) -> bySecond.put(time.getEpochSecond(), some));
        write(tables -> tables.addShares(dimension, bySecond));
        revise();
    }

    /** Rises whenever this process has added to the past, so that charts read it again. It does not block. */
    public long revision() {
        return revision.get();
    }

    void revise() {
        revision.incrementAndGet();
    }

    <T> T reading(Function<HistoryTables, T> work) {
        mergeOtherFiles();
        return store.read(handle -> work.apply(new HistoryTables(handle)));
    }

    void write(Consumer<HistoryTables> work) {
        writing(tables -> {
            work.accept(tables);
            return true;
        });
    }

    <T> T writing(Function<HistoryTables, T> work) {
        mergeOtherFiles();
        return store.write(handle -> work.apply(new HistoryTables(handle)));
    }

    /** Why a part of the queue's past, in another file, is missing here; null if none is. It does not block. */
    public @Nullable String mergeProblem() {
        return mergeProblem;
    }

    /** A file that a recorder still has open stays, and is merged again when the queue is next opened. */
    private synchronized void mergeOtherFiles() {
        List<Path> files = unmerged.stream().filter(Files::exists).toList();
        unmerged.clear();
        for (Path file : files) {
            try {
                try (History other = at(file)) {
                    HistoryMerge.copy(other, this);
                }
                if (!SqliteFile.isInUse(file)) {
                    AtomicFile.setAside(file, "merged");
                }
            } catch (DatabaseException failure) {
                mergeProblem =
                        "What was recorded through another address of this server is missing. " + failure.getMessage();
            }
        }
    }

    @Override
    public void close() {
        store.close();
    }
}
