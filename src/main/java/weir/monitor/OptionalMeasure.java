package weir.monitor;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.Transaction;
import weir.model.DatabaseException;
import weir.scan.QueryBudget;

/**
 * One optional query of a poll, such as the outbox backlog. It has a transaction of its own, so that its failure does
 * not stop the counts. While it is over budget its last value stays, and while it is refused it is unknown. A note says
 * which.
 */
final class OptionalMeasure<T> {
    private static final int POLLS_WORTH_A_NOTE = 15;

    private final String subject;
    private final QueryBudget.Work work;
    private final Database database;
    private final QueryBudget budget;
    private @Nullable T value;
    private @Nullable String failure;
    private int skipped;
    private int skippedBefore;

    OptionalMeasure(String subject, QueryBudget.Work work, Database database, QueryBudget budget) {
        this.subject = subject;
        this.work = work;
        this.database = database;
        this.budget = budget;
    }

    @Nullable
    T refresh(Function<Transaction, T> read) {
        if (!budget.allows(work)) {
            skipped++;
            return value;
        }
        skippedBefore = skipped;
        skipped = 0;
        try {
            database.poll(transaction -> {
                try {
                    return budget.run(work, transaction, () -> value = read.apply(transaction));
                } finally {
                    budget.recordPoll(transaction);
                }
            });
            failure = null;
        } catch (DatabaseException refused) {
            value = null;
            failure = subject + " could not be read. " + refused.getMessage();
        }
        return value;
    }

    List<String> notes() {
        if (failure != null) {
            return List.of(failure);
        }
        return Math.max(skipped, skippedBefore) < POLLS_WORTH_A_NOTE
                ? List.of()
                : List.of(subject + " is slow to read, so its figures are refreshed only now and then.");
    }
}
