package weir.monitor.tracking;

import weir.db.Transaction;

/** Steers the planner for the rest of a poll. Its estimates for live states are off by thousands during a burst. */
public final class PlannerHints {
    private PlannerHints() {}

    /** Plain index scans also mark dead entries as they pass, which bitmap scans would visit again each second. */
    public static void useIndexes(Transaction transaction) {
        transaction
                .update(
                        "SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_indexscan = on; SET LOCAL enable_sort = off")
                .execute();
    }

    public static void scanBlocks(Transaction transaction) {
        transaction
                .update(
                        "SET LOCAL enable_seqscan = on; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_indexscan = off; SET LOCAL enable_sort = off")
                .execute();
    }
}
