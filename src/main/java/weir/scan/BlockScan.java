package weir.scan;

import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.JobState;

/** Reads a whole table in paced steps. A row can be met more than once, so callers hold what they find by key. */
public final class BlockScan {
    private static final int FIRST_BLOCKS = 256;

    private record Done<T>(TableBlocks.Step step, T result) {}

    private final PacedReader steps;
    private final MappedQueue queue;
    private final MappedTable table;
    private final StepSize effort;
    private final PacedReader.Stride stride;

    public BlockScan(PacedReader steps, MappedQueue queue, MappedTable table, StepSize effort) {
        this.steps = steps;
        this.queue = queue;
        this.table = table;
        this.effort = effort;
        this.stride = new PacedReader.Stride(FIRST_BLOCKS, effort.stepBlocks());
    }

    /**
     * @param recentFirst begins with a look at the rows that people most often want
     * @param read is given the rows of one step, and may be called again for fewer of them if it is too slow
     * @param goOn takes what a step has read, after its transaction
     */
    public <T> void run(boolean recentFirst, BiFunction<Transaction, Condition, T> read, Predicate<T> goOn) {
        if (recentFirst) {
            T live = table.equals(queue.jobs()) ? unfinished(read) : null;
            if (live != null && !goOn.test(live)) {
                return;
            }
            long total =
                    steps.read(transaction -> TableBlocks.of(transaction, table).total());
            if (total > effort.stepBlocks() && !readFrom(total - total / 20, false, read, goOn)) {
                return;
            }
        }
        readFrom(0, true, read, goOn);
    }

    /** These are the rows that move, and one that moves to a block already read would be missed. */
    private <T> @Nullable T unfinished(BiFunction<Transaction, Condition, T> read) {
        Condition unfinished = Condition.of(table.inStates(JobState.UNFINISHED));
        return steps.readIfQuick(transaction ->
                PlannerEstimate.of(transaction, queue, unfinished).isCheap(effort)
                        ? read.apply(transaction, unfinished)
                        : null);
    }

    private <T> boolean readFrom(
            long first, boolean report, BiFunction<Transaction, Condition, T> read, Predicate<T> goOn) {
        long next = first;
        while (true) {
            long from = next;
            Done<T> done = steps.read(stride, (transaction, blocks) -> {
                TableBlocks.Step step = TableBlocks.of(transaction, table).step(from, blocks);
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
