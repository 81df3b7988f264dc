package weir.history;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.history.HistoryTables.Mark;
import weir.history.SecondSampler.Second;
import weir.model.DatabaseException;
import weir.model.Dimension;
import weir.model.Snapshot;

/**
 * Writes snapshots into history, on a thread of its own. Of the recorders that share a store only one writes, since two
 * would cut the same jobs into different seconds. The others keep what they see, and take over when it falls silent.
 */
public final class Recorder implements AutoCloseable {
    private static final int WRITE_EVERY_SECONDS = 2;
    private static final int RETRY_EVERY_SECONDS = 15;
    private static final int TAKE_OVER_AFTER_SECONDS = 10;
    /** The seconds that are kept in memory while the disk is full. */
    private static final int MAX_UNWRITTEN_SECONDS = 3600;

    private static final int MAX_UNWRITTEN_FINDINGS = 1000;
    /** The worst of a snapshot's findings that are recorded. */
    private static final int MAX_FINDINGS_AT_ONCE = 30;

    private final History history;
    private final long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    private final ExecutorService writer = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("weir-record").daemon().factory());
    private final SecondSampler sampler = new SecondSampler();
    private final TreeMap<Long, Second> unwritten = new TreeMap<>();
    private List<RecordedFinding> unwrittenFindings = List.of();
    private long wroteAt;
    private volatile boolean written;
    private volatile @Nullable String problem;

    public Recorder(History history) {
        this.history = history;
    }

    /** Never blocks. */
    public void accept(Snapshot snapshot) {
        try {
            writer.execute(() -> take(snapshot));
        } catch (RejectedExecutionException closed) {
            LoggerFactory.getLogger(Recorder.class).debug("A snapshot came after the recording had ended");
        }
    }

    /** Why the last write failed, as a sentence; null while writes succeed. */
    public @Nullable String problem() {
        return problem;
    }

    boolean hasWritten() {
        return written;
    }

    void take(Snapshot snapshot) {
        keep(sampler.take(snapshot));
        keepFindings(snapshot);
        long now = snapshot.at().getEpochSecond();
        if (Math.abs(now - wroteAt) >= (problem == null ? WRITE_EVERY_SECONDS : RETRY_EVERY_SECONDS)) {
            wroteAt = now;
            write(false);
        }
    }

    private void keepFindings(Snapshot snapshot) {
        if (!snapshot.stale() && unwrittenFindings.size() < MAX_UNWRITTEN_FINDINGS) {
            unwrittenFindings = RecordedFinding.joined(Stream.concat(
                            unwrittenFindings.stream(),
                            snapshot.findings().stream()
                                    .limit(MAX_FINDINGS_AT_ONCE)
                                    .map(finding -> RecordedFinding.seen(finding, snapshot.at())))
                    .toList());
        }
    }

    private void keep(List<Second> seconds) {
        seconds.forEach(second -> unwritten.put(second.bucket().startSecond(), second));
        while (unwritten.size() > MAX_UNWRITTEN_SECONDS) {
            unwritten.pollFirstEntry();
        }
    }

    private void write(boolean closing) {
        if (unwritten.isEmpty()) {
            return;
        }
        try {
            long storedUntil = history.writing(tables -> write(tables, closing));
            unwritten.headMap(storedUntil).clear();
            unwrittenFindings = unwritten.isEmpty()
                    ? List.of()
                    : unwrittenFindings.stream()
                            .filter(each -> each.until().getEpochSecond() >= storedUntil)
                            .toList();
            written = true;
            problem = null;
        } catch (DatabaseException failure) {
            problem = "History is not being recorded. " + failure.getMessage();
        }
    }

    private long write(HistoryTables tables, boolean closing) {
        long until = unwritten.lastKey() + 1;
        long recorder = tables.mark(Mark.RECORDER);
        long seen = tables.mark(Mark.RECORDER_SEEN);
        if (recorder != id && recorder != 0 && Math.abs(until - seen) <= TAKE_OVER_AFTER_SECONDS) {
            return seen;
        }
        // Before the write, so that a store at its limit makes room.
        tables.expireHourly(until);
        List<HistoryBucket> buckets =
                unwritten.values().stream().map(Second::bucket).toList();
        Map<Dimension, Map<Long, DimensionShares>> shares = new EnumMap<>(Dimension.class);
        Map<Long, Details> details = new HashMap<>();
        for (HistoryBucket added : tables.add(Resolution.SECOND, buckets)) {
            Second second = Objects.requireNonNull(unwritten.get(added.startSecond()));
            details.put(added.startSecond(), second.details());
            second.shares()
                    .forEach((dimension, some) -> shares.computeIfAbsent(dimension, _ -> new HashMap<>())
                            .put(added.startSecond(), some));
        }
        shares.forEach(tables::addShares);
        tables.details().add(details);
        tables.findings().add(unwrittenFindings);
        tables.setMark(Mark.RECORDER, closing ? 0 : id);
        tables.setMark(Mark.RECORDER_SEEN, until);
        return until;
    }

    /** Writes what is left, and waits for that. */
    @Override
    public void close() {
        if (!writer.isShutdown()) {
            writer.execute(() -> {
                keep(sampler.end());
                write(true);
            });
        }
        writer.close();
    }
}
