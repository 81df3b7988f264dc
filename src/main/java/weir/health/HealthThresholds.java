package weir.health;

/**
 * The sizes and times from which the doctor reports something.
 *
 * @param rows from this size a table needs its indexes
 * @param deadRows fewer dead rows than this are never reported
 * @param lockWaitSeconds a shorter wait for a lock is ordinary traffic
 * @param openSeconds a transaction open for this long holds vacuum back, however quiet the queue
 * @param heldIds anything that keeps the dead rows of this many transactions holds vacuum back
 * @param idAge the age in transactions at which freezing is overdue
 */
public record HealthThresholds(
        long rows, long deadRows, double lockWaitSeconds, double openSeconds, long heldIds, long idAge) {
    public static final HealthThresholds USUAL = new HealthThresholds(10_000, 10_000, 1, 60, 10_000, 500_000_000);
}
