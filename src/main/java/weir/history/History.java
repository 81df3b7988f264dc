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
import java.util.function.DoubleConsumer;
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
import weir.store.Store;

/**
 * One queue's recorded past. A time with no data has no bucket. Methods block, and throw {@link
 * DatabaseException} if the store cannot be used.
 */
public final class History implements AutoCloseable {
    /** With its write-ahead log, the file stays under 200 MB. */
    static final long MAX_BYTES = 190_000_000;

    private static final List<Sql> FORMATS = List.of(
            Sql.load(History.class, "format-1"),
            Sql.load(History.class, "format-2"),
            Sql.load(History.class, "format-3"));

    private final Store store;
    private final AtomicLong revision = new AtomicLong();
    /** Files that may hold the same queue's past, from its server's other addresses. They are merged at first use. */
    private final List<Path> unmerged = new ArrayList<>();

    private volatile @Nullable String mergeProblem;

    private volatile @Nullable History team;

    History(@Nullable Path file, long maxBytes) {
        this(Store.of(new SqliteFile(file, FORMATS, maxBytes)));
    }

    public History(Store store) {
        this.store = store;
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

    /** From now on reads give what the team has recorded, and this history's own where the team has less or is down. */
    public History alsoReading(History teams) {
        team = teams;
        return this;
    }

    /** What the team's store says, and then what this one says. If only one of them can be used, that is enough. */
    <T> List<T> readingBoth(Function<HistoryTables, T> work) {
        History teams = team;
        List<T> answers = new ArrayList<>();
        try {
            if (teams != null) {
                answers.add(teams.reading(work));
            }
        } catch (DatabaseException reportedByTheTeam) {
            return List.of(reading(work));
        }
        try {
            answers.add(reading(work));
        } catch (DatabaseException reportedByTheRecorder) {
            if (answers.isEmpty()) {
                throw reportedByTheRecorder;
            }
        }
        return answers;
    }

    /** The buckets that overlap the range, oldest first. */
    public List<HistoryBucket> read(Instant from, Instant to, Resolution resolution) {
        return readingBoth(tables -> tables.buckets(resolution, from.getEpochSecond(), ceiling(to))).stream()
                .reduce(HistoryMerge::bestOf)
                .orElseThrow();
    }

    /** The findings that held at any time in the range, the earliest first. */
    public List<RecordedFinding> findings(Instant from, Instant to) {
        return RecordedFinding.joined(
                readingBoth(tables -> tables.findings().between(from.getEpochSecond(), ceiling(to))).stream()
                        .flatMap(List::stream)
                        .toList());
    }

    /** Where the jobs of a range were, how they failed and what was found, as far as it was watched. */
    public DetailedRange details(Instant from, Instant to) {
        return DetailedRange.read(this, from.getEpochSecond(), Math.max(from.getEpochSecond() + 1, ceiling(to)));
    }

    /** Lengthens the recorded findings that these touch, and adds the rest. */
    public void addFindings(List<RecordedFinding> findings) {
        write(tables -> tables.findings().add(findings));
    }

    /** Copies this past into another history. Doing it again changes nothing. Progress runs from 0 to 1. */
    public void copyTo(History other, DoubleConsumer progress) {
        HistoryMerge.copy(this, other, progress);
    }

    private static long ceiling(Instant time) {
        return time.getEpochSecond() + Integer.signum(time.getNano());
    }

    /** To the minute for a month, and to the hour before that. */
    public DimensionShares shares(Dimension dimension, Instant from, Instant to) {
        return readingBoth(tables -> tables.sumOfShares(dimension, from.getEpochSecond(), ceiling(to))).stream()
                .reduce(DimensionShares::fuller)
                .orElseThrow();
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

    /** Has the charts read the past again. */
    public void revise() {
        revision.incrementAndGet();
    }

    <T> T reading(Function<HistoryTables, T> work) {
        mergeOtherFiles();
        return store.read(tables -> work.apply(new HistoryTables(tables)));
    }

    void write(Consumer<HistoryTables> work) {
        writing(tables -> {
            work.accept(tables);
            return true;
        });
    }

    <T> T writing(Function<HistoryTables, T> work) {
        mergeOtherFiles();
        return store.write(tables -> work.apply(new HistoryTables(tables)));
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
                    other.copyTo(this, _ -> {});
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
