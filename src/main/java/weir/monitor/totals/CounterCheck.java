package weir.monitor.totals;

import org.jspecify.annotations.Nullable;
import weir.monitor.rates.WriteMatcher;
import weir.monitor.tracking.Movement;
import weir.monitor.tracking.ServerProbe;

/**
 * Compares the inserts, updates and deletes that Weir saw with the server's statistics counters. A difference means
 * that finished rows changed unseen, as in a purge, and starts a hunt: slices are recounted until the difference is
 * found or all have been recounted.
 */
final class CounterCheck {
    /** Counters are sent within ten seconds of a write. */
    static final int MAX_LAG_SECONDS = 15;
    /** Workers update a job a few times between two polls without harm to any count. */
    private static final int UPDATES_PER_SIGHTING = 5;

    /**
     * A recount in progress.
     *
     * @param poll slices that were last counted in this poll or before are in doubt
     * @param thorough no figure says how much is missing, so that only a whole pass ends it
     */
    private record Hunt(long poll, boolean thorough, long inserts, long deletes) {}

    private final WriteMatcher inserts = new WriteMatcher();
    private final WriteMatcher deletes = new WriteMatcher();
    private final WriteMatcher updates = new WriteMatcher();
    private @Nullable ServerProbe last;
    private long heldBackInserts;
    private long insertsBeforeStart;
    private @Nullable Hunt hunt;
    private boolean anythingMayHaveChanged;
    private long updatedUnseenAt = -1;

    /** Rows from just before polling began, which the counters may report after. */
    void expectLateReportOf(long insertedRows) {
        insertsBeforeStart = insertedRows;
    }

    void saw(Movement movement, long rowsTouched, double now) {
        inserts.seen(movement.arrived(), now);
        deletes.seen(movement.deleted(), now);
        updates.seen(UPDATES_PER_SIGHTING * (rowsTouched + movement.arrived() + movement.completed()), now);
    }

    /** Takes this poll's counters. Call it after reporting what the poll saw. */
    void check(ServerProbe probe, long poll, double now) {
        ServerProbe earlier = last;
        last = probe;
        if (earlier != null) {
            compare(earlier, probe, now);
        }
        if (updates.unseen() > 0 && updatedUnseenAt < 0) {
            updates.dismissUnseen(Long.MAX_VALUE);
            updatedUnseenAt = poll;
        }
        if (anythingMayHaveChanged || (hunt == null && isUnbalanced())) {
            hunt = new Hunt(poll, anythingMayHaveChanged, inserts.unseen(), deletes.unseen());
            anythingMayHaveChanged = false;
        }
    }

    private void compare(ServerProbe earlier, ServerProbe probe, double now) {
        ServerProbe.Counters before = earlier.counters();
        ServerProbe.Counters after = probe.counters();
        if (!probe.storage().equals(earlier.storage())
                || (before == null) != (after == null)
                || (before != null && after != null && after.resetSince(before))) {
            anythingMayHaveChanged = true;
        }
        double expiry = now - MAX_LAG_SECONDS;
        if (before == null || after == null || anythingMayHaveChanged) {
            heldBackInserts = 0;
            inserts.expire(Double.MAX_VALUE);
        } else {
            // One poll late, since the counters may include a commit that came just after this poll's snapshot.
            inserts.reported(heldBackInserts);
            heldBackInserts = after.insertedSince(before);
            long early = Math.min(insertsBeforeStart, inserts.unseen());
            inserts.dismissUnseen(early);
            insertsBeforeStart -= early;
            // An arrival that was never inserted had its enqueue time rewritten, and is gone from some older slice.
            deletes.reported(after.deleted() - before.deleted() + inserts.expire(expiry));
            updates.reported(after.updated() - before.updated());
        }
        deletes.expire(expiry - MAX_LAG_SECONDS);
        updates.expire(expiry);
    }

    /** Whether the totals of finished rows cannot be called exact. */
    boolean isInDoubt() {
        return isUnbalanced() || (hunt != null && hunt.thorough());
    }

    boolean doubts(Slice slice) {
        return hunt != null && slice.poll() <= hunt.poll();
    }

    /** Purges take the oldest rows, and late commits are among the newest. */
    boolean huntsOldestFirst() {
        return deletes.unseen() > 0 || inserts.unseen() == 0;
    }

    /** Whether a slice was counted before some update that Weir did not see. That can change attempts, not totals. */
    boolean suspects(Slice slice) {
        return slice.poll() <= updatedUnseenAt;
    }

    /**
     * Ends a hunt or a suspicion once its slices are recounted. What a whole pass did not find was rolled back, or came
     * and went.
     */
    void endCompletedChecks(SliceCounts sliceCounts) {
        if (hunt != null && !isInDoubt()) {
            hunt = null;
        } else if (hunt != null && sliceCounts.slices().stream().noneMatch(this::doubts)) {
            inserts.dismissUnseen(hunt.inserts());
            deletes.dismissUnseen(hunt.deletes());
            hunt = null;
        }
        if (updatedUnseenAt >= 0 && sliceCounts.slices().stream().noneMatch(this::suspects)) {
            updatedUnseenAt = -1;
        }
    }

    private boolean isUnbalanced() {
        return inserts.unseen() > 0 || deletes.unseen() > 0;
    }
}
