package weir.monitor;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;
import weir.connect.DatabaseException;
import weir.connect.Transaction;

/**
 * A measure beside the counts, read in a transaction of its own so that its failure costs nothing else. While it is
 * slow or refused, its last value stays, with its age, and a note says why.
 */
final class SideReading<T> {
    private final String subject;
    private final Governor.Lane lane;
    private final Database database;
    private final Governor governor;
    private @Nullable T value;
    private @Nullable String failure;

    SideReading(String subject, Governor.Lane lane, Database database, Governor governor) {
        this.subject = subject;
        this.lane = lane;
        this.database = database;
        this.governor = governor;
    }

    @Nullable
    T refresh(Function<Transaction, T> read) {
        if (!governor.allows(lane)) {
            return value;
        }
        try {
            database.poll(transaction -> {
                try {
                    return governor.run(lane, transaction, () -> value = read.apply(transaction));
                } finally {
                    governor.record(transaction);
                }
            });
            failure = null;
        } catch (DatabaseException refused) {
            failure = subject + " could not be read. " + refused.getMessage();
        }
        return value;
    }

    List<String> notes() {
        return failure == null ? List.of() : List.of(failure);
    }
}
