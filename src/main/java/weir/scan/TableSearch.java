package weir.scan;

import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.JobState;

/**
 * Looks through a whole table with a {@link TableScanner}, trying the likeliest rows first and reporting progress. A row
 * can be met more than once, so callers hold what they find by key.
 */
public record TableSearch(PacedReader reader, MappedQueue queue, MappedTable table, StepSize limits) {
    private static final int FIRST_BLOCKS = 256;
    private static final int FIRST_BLOCKS_A_PARTITION = 32;

    /**
     * Reads the table, step by step.
     *
     * @param recentFirst begins with the unfinished jobs and the last twentieth of the table
     * @param read is given the rows of one step, and may be called again for fewer of them if it is too slow
     * @param goOn takes what a step has read, after its transaction; false ends the search
     */
    public <T> void run(boolean recentFirst, BiFunction<Transaction, Condition, T> read, Predicate<T> goOn) {

        BiFunction<Transaction, String, T> readBlocks =
                (transaction, rows) -> read.apply(transaction, Condition.of("(" + rows + ")"));
        TableBlocks blocks = reader.read(transaction -> TableBlocks.of(transaction, table));
        long total = blocks.total();
        // Each step is planned for every partition, so with many of them small steps would be nearly all planning.
        Stride stride =
                new Stride(Math.max(FIRST_BLOCKS, FIRST_BLOCKS_A_PARTITION * blocks.tables()), limits.stepBlocks());
        if (recentFirst && (total > stride.size() || table.isView())) {
            T live = table.equals(queue.jobs()) ? unfinished(read) : null;
            if (live != null && !goOn.test(live)) {
                return;
            }

            if (total > limits.stepBlocks()
                    && !new TableScanner(table, total - total / 20, blocks).run(reader, stride, readBlocks, goOn)) {
                return;
            }
        }
        TableScanner scanner = new TableScanner(table, 0, blocks);
        scanner.run(reader, stride, readBlocks, result -> {
            boolean wanted = goOn.test(result);
            if (wanted && !scanner.isDone()) {
                reader.progress().at(scanner.progress());
            }
            return wanted;
        });
    }

    /** Unfinished jobs get updated, and the scan would miss one that moved to a block that it had already read. */
    private <T> @Nullable T unfinished(BiFunction<Transaction, Condition, T> read) {
        Condition unfinished = Condition.of(table.inStates(JobState.UNFINISHED));
        return reader.readIfQuick(transaction ->
                PlannerEstimate.of(transaction, queue, unfinished).isCheap(limits)
                        ? read.apply(transaction, unfinished)
                        : null);
    }
}
