package weir.monitor.tracking;

/**
 * A table whose rows have addresses of their own: the jobs table, or one of its partitions. Where the role may read
 * partitions only through their parent, the parent stands for them all, and each range of blocks is read in each.
 *
 * @param oid 0 for a parent that stands for its partitions, and for a view
 * @param from what follows FROM to read it
 * @param blocks its size; that of the largest, if it stands for several
 * @param tables how many it stands for
 */
public record Partition(long oid, String from, long blocks, int tables) {
    /** Some of a partition's blocks, without the last. */
    public record Blocks(long from, long to) {}
}
