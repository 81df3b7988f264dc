package weir.scan;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.db.Database;
import weir.db.Transaction;
import weir.model.DatabaseException;

/**
 * Runs one long read as short transactions, with rests between them as its {@link Pace} asks. A step may be run more
 * than once, so it must return what it finds and change nothing. Once the work is cancelled or interrupted, steps throw
 * {@link CancellationException}.
 */
public final class PacedReader {
    private final Database database;
    private final Progress progress;
    private final boolean piecemeal;
    private long lastEndedNanos;
    private double spentMillis;
    private double lastMillis;

    public PacedReader(Database database, Progress progress) {
        this(database, progress, false);
    }

    /** For steps whose queries need no common snapshot: see {@link Transaction#piecemeal}. */
    public static PacedReader piecemeal(Database database, Progress progress) {
        return new PacedReader(database, progress, true);
    }

    private PacedReader(Database database, Progress progress, boolean piecemeal) {
        this.piecemeal = piecemeal;
        this.database = database;
        this.progress = progress;
    }

    public Progress progress() {
        return progress;
    }

    /** The database time that all steps have taken. */
    public double spentMillis() {
        return spentMillis;
    }

    public <T extends @Nullable Object> T read(Function<Transaction, T> work) {
        rest();
        lastMillis = 0;
        return database.read(transaction -> {
            try {
                return piecemeal ? transaction.piecemeal(() -> work.apply(transaction)) : work.apply(transaction);
            } finally {
                lastEndedNanos = System.nanoTime();
                lastMillis += transaction.spentMillis();
                spentMillis += transaction.spentMillis();
                progress.spent(transaction.spentMillis());
                progress.pace().charge(transaction.spentMillis());
            }
        });
    }

    public void run(Batch batch) {
        read(transaction -> {
            transaction.run(batch);
            return batch;
        });
    }

    /** A read whose size the stride chooses. One that runs out of time is tried again, much smaller. */
    public <T extends @Nullable Object> T read(Stride stride, BiFunction<Transaction, Integer, T> work) {
        while (true) {
            try {
                T result = read(transaction -> work.apply(transaction, stride.size()));
                stride.adjust(lastMillis, progress.pace().stepMillis());
                return result;
            } catch (DatabaseException failure) {
                if (!tooSlow(failure) || stride.size() == 1) {
                    throw failure;
                }
                stride.cutAfterTimeout();
            }
        }
    }

    /**
     * Runs a read for each part of a list, of at most that many items, and hands over each part's result after its
     * transaction.
     */
    public <T, R> void readInParts(
            List<T> all, int maxPart, BiFunction<Transaction, List<T>, R> work, BiConsumer<List<T>, R> take) {
        Stride stride = new Stride(maxPart, maxPart);
        for (List<T> rest = all; !rest.isEmpty(); ) {
            List<T> ahead = rest;
            Map.Entry<List<T>, R> done = read(stride, (transaction, size) -> {
                List<T> part = ahead.subList(0, Math.min(size, ahead.size()));
                return Map.entry(part, work.apply(transaction, part));
            });
            take.accept(done.getKey(), done.getValue());
            rest = rest.subList(done.getKey().size(), rest.size());
        }
    }

    /** An optional read: null if it runs out of time. */
    public <T> @Nullable T readIfQuick(Function<Transaction, @Nullable T> work) {
        try {
            return read(work);
        } catch (DatabaseException failure) {
            if (!tooSlow(failure)) {
                throw failure;
            }
            return null;
        }
    }

    public static boolean tooSlow(DatabaseException failure) {
        return failure.kind() == DatabaseException.Kind.TOO_SLOW;
    }

    private void rest() {
        try {
            // The database has also rested while the caller worked on the last step's rows.
            Pace.rest(
                    progress::pace,
                    lastMillis,
                    spentMillis,
                    lastMillis == 0 ? 0 : (System.nanoTime() - lastEndedNanos) / 1e6,
                    progress::cancelled);
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        if (progress.cancelled()) {
            throw new CancellationException();
        }
    }
}
