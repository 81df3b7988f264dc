package weir.monitor.totals;

import org.jspecify.annotations.Nullable;
import weir.monitor.tracking.ServerProbe.Counters;

/**
 * Compares the inserts, updates and deletes that Weir saw with the server's statistics counters. What is left over
 * happened to rows that no poll looked at, as in a purge, or to jobs that came and went between two polls.
 */
public final class CounterCheck {
    /** Counters are sent within ten seconds of a write, unless the server is very busy. */
    private static final double USUAL_LAG_SECONDS = 12;

    private static final double MAX_LAG_SECONDS = 30;
    private static final double LOOSE_SECONDS = 60;

    /** Fewer moves than this say nothing of how many updates each takes. */
    private static final int MOVES_TO_LEARN_FROM = 20;

    /** Numbers of rows written. */
    public record Writes(long inserted, long updated, long deleted) {
        public static final Writes NONE = new Writes(0, 0, 0);

        Writes atMost(Writes limit) {
            return new Writes(
                    Math.min(inserted, limit.inserted),
                    Math.min(updated, limit.updated),
                    Math.min(deleted, limit.deleted));
        }

        private Writes plus(Writes more) {
            return new Writes(inserted + more.inserted, updated + more.updated, deleted + more.deleted);
        }
    }

    private final WriteMatcher inserts = new WriteMatcher();
    private final WriteMatcher updates = new WriteMatcher();
    private final WriteMatcher deletes = new WriteMatcher();
    private final double began;
    private final boolean reinserts;
    private @Nullable Counters last;
    /** The jobs that came and were deleted unseen in about the last ten polls. */
    private double recentQuickJobs;
    /** Writes from just before the watch, which the counters may report after it began. */
    private Writes early = Writes.NONE;
    /** The most that one of the first polls saw, and when a poll last saw any. */
    private Writes busiest = Writes.NONE;

    private double lastBusy = Double.NEGATIVE_INFINITY;
    private boolean dismissedEarly;
    /** Of the unseen inserts, those that have been counted as jobs. */
    private long countedInserts;
    /** The updates that this application makes to a job beside those that move it, such as for its progress. */
    private double extraUpdatesPerMove;

    private long movesInDoubt;
    /** Rows that a recount found, and that no insert accounts for. */
    private long displaced;
    /** Inserts that were seen long ago and never reported. A session can sit on its counts for as long as it idles. */
    private long overdueInserts;

    private double allowedTooManyAt = Double.NEGATIVE_INFINITY;

    /** With {@code reinserts}, a failed attempt deletes its row and inserts it again. Times are by a steady clock. */
    public CounterCheck(double began, boolean reinserts) {
        this.began = began;
        this.reinserts = reinserts;
    }

    /** Tells of rows that were enqueued just before the watch began. */
    public void expectEarly(long insertedRows) {
        early = early.plus(new Writes(insertedRows, 3 * insertedRows, 0));
    }

    public void saw(Writes writes, long moves, double now) {
        inserts.seen(writes.inserted(), now);
        updates.seen(writes.updated() + (long) Math.ceil(extraUpdatesPerMove * moves), now);
        deletes.seen(writes.deleted(), now);
        movesInDoubt = updates.unseen() > 0 ? movesInDoubt + moves : 0;
        // Workers were as busy in the seconds before the watch as they are in its first.
        if (now - began < USUAL_LAG_SECONDS / 4) {
            early = early.plus(writes).plus(writes);
            busiest = new Writes(
                    Math.max(busiest.inserted(), writes.inserted()),
                    Math.max(busiest.updated(), writes.updated()),
                    Math.max(busiest.deleted(), writes.deleted()));
        }
        lastBusy = writes.equals(Writes.NONE) ? lastBusy : now;
    }

    /** Rows that were counted where they lay have turned up elsewhere, and their old places must be found. */
    public void sawRowsMove(long rows) {
        deletes.reported(rows);
    }

    /** A recount found that many more rows than were known, or fewer. Returns how many are jobs not counted before. */
    public long found(long rows, double now) {
        long inserted = inserts.dismiss(Math.max(0, rows));
        long jobs = Math.max(0, inserted - countedInserts);
        countedInserts -= inserted - jobs;
        updates.seen(2 * jobs, now);
        // A row that was only written again is missed in one segment and found in another, in either order.
        long surplus = Math.max(0, rows) - inserted;
        long missedBefore = Math.min(surplus, deletes.unreported());
        long foundBefore = Math.min(Math.max(0, -rows), displaced);
        displaced += surplus - missedBefore - foundBefore;
        deletes.reported(missedBefore);
        deletes.seen(Math.max(0, -rows) - foundBefore, now);
        return jobs;
    }

    /** Takes this poll's counters, after what it saw. False if they were reset, so that anything may have happened. */
    public boolean take(Counters counters, double now) {
        Counters before = last;
        last = counters;
        boolean reset = before != null && counters.resetSince(before);
        if (before != null && !reset) {
            inserts.reported(counters.insertedSince(before));
            updates.reported(counters.updated() - before.updated());
            deletes.reported(counters.deleted() - before.deleted());
        }
        recentQuickJobs *= 0.9;
        // A session that stays busy is always up to a second behind, so its early writes can come to light at any time.
        long share = isSettled(now) ? 0 : 1;
        boolean starting = now - began < USUAL_LAG_SECONDS;
        early = new Writes(
                dismissEarly(
                        inserts, starting ? early.inserted() : share * Math.min(early.inserted(), busiest.inserted())),
                dismissEarly(
                        updates, starting ? early.updated() : share * Math.min(early.updated(), busiest.updated())),
                dismissEarly(
                        deletes, starting ? early.deleted() : share * Math.min(early.deleted(), busiest.deleted())));
        // A row that seemed new and was never inserted had its enqueue time rewritten, and is gone from its old place.
        long neverInserted = inserts.expire(now - MAX_LAG_SECONDS);
        overdueInserts += neverInserted - inserts.dismiss(overdueInserts);
        sawRowsMove(reinserts || reset ? 0 : neverInserted);
        allowedTooManyAt = updates.expire(now - MAX_LAG_SECONDS) > 0 ? now : allowedTooManyAt;
        deletes.expire(now - MAX_LAG_SECONDS);
        return !reset;
    }

    private long dismissEarly(WriteMatcher writes, long allowed) {
        long dismissed = writes.dismiss(allowed);
        dismissedEarly |= dismissed > 0;
        return allowed - dismissed;
    }

    /** Whether workers have been idle for so long that every write has been reported. */
    public boolean isSettled(double now) {
        return now - lastBusy >= USUAL_LAG_SECONDS;
    }

    /** Whether, since this was last asked, writes were taken to be from before the watch. Some may have been missed. */
    public boolean takeDismissedEarly() {
        boolean any = dismissedEarly;
        dismissedEarly = false;
        return any;
    }

    /** Whether Weir allows for more updates than are made, so that a few that it has not seen could hide among them. */
    public boolean isLoose(double now) {
        return extraUpdatesPerMove > 0 || now - allowedTooManyAt < LOOSE_SECONDS;
    }

    /** Whether every row that was taken for new has been reported as inserted, or is being looked for in its old place. */
    public boolean confirmsNewRows() {
        return last != null && inserts.unreported() == 0;
    }

    /** Whether some inserts are unexplained, and have not been counted as jobs yet. */
    public boolean hasUncountedInserts() {
        return inserts.unseen() > countedInserts;
    }

    /**
     * How many jobs came and went unseen since this was last asked. Ask only when no unfinished row can be unknown.
     *
     * @param deleted their rows are gone, so that there is nothing to look for
     */
    public long takeQuickJobs(boolean deleted, double now) {
        long jobs = Math.max(0, inserts.unseen() - countedInserts);
        // A claim each, and an end unless that is a delete.
        updates.seen((deleted ? 1 : 2) * jobs, now);
        if (deleted) {
            recentQuickJobs += (double) jobs;
            deletes.seen(inserts.dismiss(inserts.unseen()), now);
        }
        // Not lowered when such a job is seen after all, so that the next one makes up for its being counted twice.
        countedInserts = deleted ? 0 : countedInserts + jobs;
        return jobs;
    }

    /** A worker may report that it claimed and deleted a job before its producer reports the insert. */
    public Writes unexplained() {
        long awaited = Math.round(recentQuickJobs);
        return new Writes(
                inserts.unseen(), Math.max(0, updates.unseen() - awaited), Math.max(0, deletes.unseen() - awaited));
    }

    /** The whole table was read without finding those writes: they were rolled back, or changed nothing that counts. */
    public void dismiss(Writes writes) {
        countedInserts = Math.max(0, countedInserts - inserts.dismiss(writes.inserted()));
        deletes.dismiss(writes.deleted());
        displaced = 0;
        boolean habit = movesInDoubt >= MOVES_TO_LEARN_FROM && updates.unseen() > writes.updated();
        extraUpdatesPerMove += habit ? 1.5 * updates.unseen() / movesInDoubt : 0;
        updates.dismiss(habit ? updates.unseen() : writes.updated());
    }
}
