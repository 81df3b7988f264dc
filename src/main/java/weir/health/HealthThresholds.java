package weir.health;

/**
 * Where the doctor starts to mind.
 *
 * @param rows from this size a table needs its indexes
 * @param deadRows fewer than this are no pile
 * @param lockWaitSeconds a shorter wait for a lock is ordinary traffic
 * @param openSeconds a transaction open for this long holds vacuum back, however quiet the queue
 * @param heldIds as does anything that keeps the rows of this many transactions
 * @param idAge the age in transactions at which freezing is overdue
 */
public record HealthThresholds(
        long rows, long deadRows, double lockWaitSeconds, double openSeconds, long heldIds, long idAge) {
    public static final HealthThresholds USUAL = new HealthThresholds(10_000, 10_000, 1, 60, 10_000, 500_000_000);
}
