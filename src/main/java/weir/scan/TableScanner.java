package weir.scan;

import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedTable;

/**
 * One pass over a table in the order of its disk blocks, for when no index helps. It keeps the position, and gives its
 * user the predicate that picks each step's rows. A row that is updated between two steps may be met twice or never.
 */
public final class TableScanner {
    private record Read<T>(TableBlocks.Step step, T result) {}

    private final MappedTable table;
    private long nextBlock;
    private double progress;
    private @Nullable TableBlocks measured;

    public TableScanner(MappedTable table, long firstBlock) {
        this.table = table;
        this.nextBlock = firstBlock;
    }

    /** For a table that was measured just now. */
    TableScanner(MappedTable table, long firstBlock, TableBlocks measured) {
        this(table, firstBlock);
        this.measured = measured;
    }

    /** Reads about that many more blocks in the caller's transaction. If the read fails, the position stays. */
    public <T> T step(Transaction transaction, long blocks, Function<String, T> read) {
        measured = null;
        return movePast(readNext(transaction, blocks, read));
    }

    /**
     * Reads the rest of the table, in a paced transaction for each step.
     *
     * @param read may be called again for the same rows, or fewer of them, so it must change nothing
     * @param goOn takes each step's result, once, after its transaction; false stops the scan
     * @return false if {@code goOn} stopped it
     */
    public <T> boolean run(
            PacedReader reader, Stride stride, BiFunction<Transaction, String, T> read, Predicate<T> goOn) {
        boolean wanted = true;
        while (wanted && !isDone()) {
            Read<T> next = reader.read(
                    stride,
                    (transaction, blocks) -> readNext(transaction, blocks, rows -> read.apply(transaction, rows)));
            wanted = goOn.test(movePast(next));
        }
        return wanted;
    }

    /** The share of the table that lies before the position, from 0 to 1. */
    public double progress() {
        return progress;
    }

    public boolean isDone() {
        return progress >= 1;
    }

    private <T> Read<T> readNext(Transaction transaction, long blocks, Function<String, T> read) {
        // The table may have grown during the scan, so it is measured again before the last step.
        if (measured == null
                || (progress > 0 && measured.step(nextBlock, blocks).last())) {
            measured = TableBlocks.of(transaction, table);
        }
        TableBlocks.Step step = measured.step(nextBlock, blocks);
        return new Read<>(step, read.apply(step.predicate()));
    }

    private <T> T movePast(Read<T> read) {
        nextBlock = read.step().next();
        progress = read.step().progress();
        return read.result();
    }
}
