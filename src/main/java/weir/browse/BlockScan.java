package weir.browse;

import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.connect.Transaction;
import weir.mapping.Blocks;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.JobState;

/** Reads a whole table in paced steps. A row can be met more than once, so callers hold what they find by key. */
final class BlockScan {
    private static final int FIRST_BLOCKS = 256;

    private record Done<T>(Blocks.Step step, T result) {}

    private final Steps steps;
    private final MappedQueue queue;
    private final MappedTable table;
    private final Effort effort;
    private final Steps.Stride stride;

    BlockScan(Steps steps, MappedQueue queue, MappedTable table, Effort effort) {
        this.steps = steps;
        this.queue = queue;
        this.table = table;
        this.effort = effort;
        this.stride = new Steps.Stride(FIRST_BLOCKS, effort.stepBlocks());
    }

    /**
     * @param recentFirst begins with a look at the rows that people most often want
     * @param read is given the rows of one step, and may be called again for fewer of them if it is too slow
     * @param goOn takes what a step has read, after its transaction
     */
    <T> void run(boolean recentFirst, BiFunction<Transaction, Condition, T> read, Predicate<T> goOn) {
        if (recentFirst) {
            T live = table.equals(queue.jobs()) ? unfinished(read) : null;
            if (live != null && !goOn.test(live)) {
                return;
            }
            long total = steps.read(transaction -> Blocks.of(transaction, table).total());
            if (total > effort.stepBlocks() && !readFrom(total - total / 20, false, read, goOn)) {
                return;
            }
        }
        readFrom(0, true, read, goOn);
    }

    /** These are the rows that move, and one that moves to a block already read would be missed. */
    private <T> @Nullable T unfinished(BiFunction<Transaction, Condition, T> read) {
        Condition unfinished = Condition.of(table.inStates(JobState.UNFINISHED));
        return steps.readIfQuick(
                transaction -> Estimate.of(transaction, queue, unfinished).isCheap(effort)
                        ? read.apply(transaction, unfinished)
                        : null);
    }

    private <T> boolean readFrom(
            long first, boolean report, BiFunction<Transaction, Condition, T> read, Predicate<T> goOn) {
        long next = first;
        while (true) {
            long from = next;
            Done<T> done = steps.read(stride, (transaction, blocks) -> {
                Blocks.Step step = Blocks.of(transaction, table).step(from, blocks);
                return new Done<>(step, read.apply(transaction, Condition.of("(" + step.predicate() + ")")));
            });
            boolean wanted = goOn.test(done.result());
            if (!wanted || done.step().last()) {
                return wanted;
            }
            if (report) {
                steps.progress().at(done.step().progress());
            }
            next = done.step().next();
        }
    }
}
