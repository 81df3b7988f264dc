package weir.browse;

import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;
import weir.connect.DatabaseException;
import weir.connect.Transaction;

/** The short reads of one piece of work. Past a first allowance, each is followed by a rest as long as itself. */
final class Steps {
    private static final double ALLOWANCE_MILLIS = 200;
    private static final double AIM_MILLIS = 50;

    /** How much a step takes on: more while steps are quick, less when they are slow. */
    static final class Stride {
        private final int most;
        private int size;

        Stride(int first, int most) {
            this.most = most;
            this.size = Math.min(first, most);
        }

        private void took(double millis) {
            size = Math.clamp(
                    Math.round(size * Math.min(4, AIM_MILLIS / Math.max(1, millis))), Math.min(size, 64), most);
        }
    }

    private final Database database;
    private final Progress progress;
    private double spentMillis;
    private double lastMillis;

    Steps(Database database, Progress progress) {
        this.database = database;
        this.progress = progress;
    }

    Progress progress() {
        return progress;
    }

    <T extends @Nullable Object> T read(Function<Transaction, T> work) {
        rest();
        return database.read(transaction -> {
            try {
                return work.apply(transaction);
            } finally {
                lastMillis = transaction.spentMillis();
                spentMillis += lastMillis;
                progress.spent(lastMillis);
            }
        });
    }

    /** A read whose size the stride chooses. One that runs out of time is tried again, much smaller. */
    <T extends @Nullable Object> T read(Stride stride, BiFunction<Transaction, Integer, T> work) {
        while (true) {
            try {
                T result = read(transaction -> work.apply(transaction, stride.size));
                stride.took(lastMillis);
                return result;
            } catch (DatabaseException failure) {
                if (!tooSlow(failure) || stride.size == 1) {
                    throw failure;
                }
                stride.size = Math.max(1, stride.size / 32);
            }
        }
    }

    static boolean tooSlow(DatabaseException failure) {
        return failure.kind() == DatabaseException.Kind.TOO_SLOW;
    }

    private void rest() {
        try {
            if (spentMillis > ALLOWANCE_MILLIS && !progress.cancelled()) {
                TimeUnit.MICROSECONDS.sleep(Math.round(lastMillis * 1000));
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
