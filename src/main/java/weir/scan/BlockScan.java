package weir.scan;

import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;

/** The former name of {@link TableSearch}. */
public final class BlockScan extends TableSearch {
    public BlockScan(PacedReader reader, MappedQueue queue, MappedTable table, StepSize limits) {
        super(reader, queue, table, limits);
    }
}
