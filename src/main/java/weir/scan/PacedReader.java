package weir.scan;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.Transaction;
import weir.model.DatabaseException;

/**
 * The short reads of one piece of work, with rests between them. A read may be run more than once, so it must return
 * what it finds and change nothing. Once the work is cancelled or interrupted, reads throw {@link CancellationException}.
 */
public final class PacedReader {
    /** How hard the steps may work the database. Times are the database's. */
    public interface Pace {
        /** What one step is sized to take. */
        double stepMillis();

        /** Called before each step, with what the last one took and what all have taken. */
        void rest(double lastMillis, double spentMillis) throws InterruptedException;
    }

    /** For someone who waits: past a first allowance, each step is followed by a rest as long as itself. */
    private static final class Brisk implements Pace {
        private static final double ALLOWANCE_MILLIS = 200;

        @Override
        public double stepMillis() {
            return 50;
        }

        @Override
        public void rest(double lastMillis, double spentMillis) throws InterruptedException {
            if (spentMillis > ALLOWANCE_MILLIS) {
                TimeUnit.MICROSECONDS.sleep(Math.round(lastMillis * 1000));
            }
        }
    }

    /** How much a step takes on: more while steps are quick, less when they are slow. */
    public static final class Stride {
        /** Much of a small step's time is fixed, so slowness alone cuts it no further than this part of the first. */
        private static final int MIN_PART = 4;

        private final int least;
        private final int most;
        private int size;

        public Stride(int first, int most) {
            this.most = most;
            this.size = Math.min(first, most);
            this.least = Math.max(1, size / MIN_PART);
        }

        private void scale(double factor) {
            size = Math.clamp(Math.round(size * Math.min(4, factor)), Math.min(size, least), most);
        }
    }

    private final Database database;
    private final Progress progress;
    private final Pace pace;
    private double spentMillis;
    private double lastMillis;

    public PacedReader(Database database, Progress progress) {
        this(database, progress, new Brisk());
    }

    public PacedReader(Database database, Progress progress, Pace pace) {
        this.database = database;
        this.progress = progress;
        this.pace = pace;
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
                return work.apply(transaction);
            } finally {
                lastMillis += transaction.spentMillis();
                spentMillis += transaction.spentMillis();
                progress.spent(transaction.spentMillis());
            }
        });
    }

    /** A read whose size the stride chooses. One that runs out of time is tried again, much smaller. */
    public <T extends @Nullable Object> T read(Stride stride, BiFunction<Transaction, Integer, T> work) {
        while (true) {
            try {
                T result = read(transaction -> work.apply(transaction, stride.size));
                stride.scale(pace.stepMillis() / Math.max(1, lastMillis));
                return result;
            } catch (DatabaseException failure) {
                if (!tooSlow(failure) || stride.size == 1) {
                    throw failure;
                }
                stride.size = Math.max(1, stride.size / 32);
            }
        }
    }

    /** Reads about a list in parts of at most that many, and hands over each part's result after its transaction. */
    public <T, R> void readInParts(
            List<T> all, int most, BiFunction<Transaction, List<T>, R> work, BiConsumer<List<T>, R> take) {
        Stride stride = new Stride(most, most);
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

    /** A read that can be done without: null if it runs out of time. */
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
            if (!progress.cancelled()) {
                pace.rest(lastMillis, spentMillis);
            }
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        if (progress.cancelled()) {
            throw new CancellationException();
        }
    }
}
