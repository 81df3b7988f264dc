package weir.scan;

/**
 * Upper limits on one step of a read. Tests shrink them, so that a small table is read as a huge one is.
 *
 * @param cheapCost the planner's cost below which a query simply runs; the default is some 100 ms
 * @param stepBlocks the most blocks that one step of a scan reads
 * @param stepEntries the most index entries that one step passes
 * @param batchRows the most rows that a walk holds at once
 */
public record StepSize(double cheapCost, int stepBlocks, int stepEntries, int batchRows) {
    public static final StepSize USUAL = new StepSize(15_000, 8192, 200_000, 5000);
}
