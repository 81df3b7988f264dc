package weir.browse;

/**
 * How much one read may take on.
 *
 * @param cheapCost the planner's cost below which a query simply runs; the default is some 100 ms
 * @param stepBlocks the most blocks that one step of a scan reads
 * @param stepEntries the most index entries that one step passes
 * @param batchRows the most rows that a walk holds at once
 */
record Effort(double cheapCost, int stepBlocks, int stepEntries, int batchRows) {
    static final Effort USUAL = new Effort(15_000, 8192, 200_000, 5000);
}
