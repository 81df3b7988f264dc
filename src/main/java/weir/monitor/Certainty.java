package weir.monitor;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedQueue;
import weir.model.JobState;
import weir.monitor.rates.WorkerHabits;
import weir.monitor.totals.CounterCheck;
import weir.monitor.totals.RecountScheduler;
import weir.monitor.totals.SegmentCounts;
import weir.monitor.tracking.ServerProbe;
import weir.monitor.tracking.TrackedJob;
import weir.monitor.tracking.TrackedJobs;
import weir.monitor.tracking.TransactionSnapshot;

/** Decides which numbers have earned the word "exact", from what the last poll read, and says why the others have not. */
final class Certainty {
    /** After a change was found late, the counters are not trusted for this many polls. */
    private static final int POLLS_OF_DISTRUST = 600;

    /** A note says so when rows at rest have gone unproven for more polls than this. */
    private static final int POLLS_UNSAID = 60;

    /** Whether a count is exact, and when it was true. */
    record Basis(boolean exact, double asOf) {}

    private final MappedQueue queue;
    private final TrackedJobs jobs;
    private final SegmentCounts counts;
    private final CounterCheck counters;
    private final RecountScheduler recounts;

    private final WorkerHabits habits;
    /** The states that the first poll read whole, which are known before the first count ends. */
    private final Set<JobState> knownAtFirst = EnumSet.noneOf(JobState.class);

    private PollPlan last = PollPlan.NOTHING;
    private @Nullable TransactionSnapshot snapshot;
    private double now;
    private double asOf;
    /** No transaction has ended on the whole server since this poll. */
    private long quietSince;

    private boolean keysRepeat;
    private long poll;
    private long distrustedUntil;

    /** The poll in which a done job may have come back as a new one; 0 once that is ruled out. */
    private long mayCountTwiceSince;

    /** The last poll at which the counters had caught up, and told of nothing unseen. */
    private long balancedAt;

    Certainty(
            MappedQueue queue,
            TrackedJobs jobs,
            SegmentCounts counts,
            CounterCheck counters,
            RecountScheduler recounts,
            WorkerHabits habits) {

        this.queue = queue;
        this.jobs = jobs;
        this.counts = counts;
        this.counters = counters;
        this.recounts = recounts;

        this.habits = habits;
    }

    void note(ServerProbe probe, long poll, PollPlan plan) {
        if (snapshot == null) {
            knownAtFirst.addAll(plan.listed());
            knownAtFirst.remove(JobState.SCHEDULED);
        }
        quietSince = probe.visibility().equals(snapshot) ? quietSince : poll;
        snapshot = probe.visibility();
        now = probe.now();
        asOf = probe.seenAt();
        last = plan;
        this.poll = poll;
        if (counters.confirmsNewRows() || recounts.verifiedSince() > mayCountTwiceSince) {
            mayCountTwiceSince = 0;
        }
        balancedAt = plan.settled() && recounts.huntingSince() == 0 ? poll : balancedAt;
    }

    /** Before {@link #note}. {@code written} has the keys that Weir's own actions changed. */
    void saw(JobLedger.Entries entries, Set<String> written) {
        // A hunt is meant to find changes late, and the counts are marked while it does.
        if (recounts.huntingSince() == 0 && !written.containsAll(entries.foundLate())) {
            distrustedUntil = poll + POLLS_OF_DISTRUST;
        }
        mayCountTwiceSince = entries.mayBeRequeued() ? poll + 1 : mayCountTwiceSince;
    }

    /** Whether busy workers have lately hidden someone's change from the counters, so that they may be hiding another. */
    boolean hasMissedChanges() {
        return poll < distrustedUntil;
    }

    private boolean mayHideChanges() {
        return hasMissedChanges() && !last.allAtRest() && !last.settled();
    }

    void sawRepeatedKey() {
        keysRepeat = true;
    }

    /** Null while the state has not been counted. */
    @Nullable
    Basis of(JobState state) {
        return counts.isComplete() || knownAtFirst.contains(state) ? new Basis(isExact(state), asOf) : null;
    }

    private boolean isExact(JobState state) {
        if (keysRepeat) {
            return false;
        }
        if (last.whole() || (counts.isComplete() && recounts.verifiedSince() >= quietSince && !hasUnfollowedDue())) {
            return true;
        }
        if (blindSpot() != null) {
            return false;
        }
        if (state == JobState.QUEUED || state == JobState.RUNNING || !counts.isComplete()) {
            boolean findsNew = state == JobState.QUEUED ? last.allWaiting() : last.allNew();
            return last.listed().contains(state) || (findsNew && !recounts.doubtsUnfinishedJobs());
        }
        // With no index to new rows, quick jobs are missed as a matter of course, and busy workers hide that from the
        // counters.
        return last.counted()
                ? recounts.huntingSince() == 0
                        && !counts.hasStale()
                        && (state != JobState.DONE || mayCountTwiceSince == 0)
                        && !mayHideChanges()
                        && (last.allNew() || state == JobState.SCHEDULED || last.settled())
                : state.isUnfinished() && last.allAtRest() && last.allNew();
    }

    private boolean hasUnfollowedDue() {
        return jobs.horizon() <= now
                || counts.total().keySet().stream().anyMatch(key -> key.state() == JobState.QUEUED);
    }

    /** Whether no job can have moved unseen since the poll before. A job that is deleted on success always can. */
    boolean sawEveryMove() {
        return !keysRepeat
                && blindSpot() == null
                && !mayHideChanges()
                && !habits.deletesOnSuccess()
                && !queue.jobs().isView()
                && (last.whole() || (last.allNew() && !recounts.doubtsUnfinishedJobs()));
    }

    /** Why workers may be busy with jobs that Weir does not see; null if it sees all that wait. */
    @Nullable
    String blindSpot() {
        if (hasUnfollowedDue()) {
            return "Too many jobs wait to follow them all. Weir follows the oldest and counts the others in turn, so the counts and rates are close, not exact.";
        }
        return last.allActive()
                ? null
                : "Too many jobs wait to check them all each second. Weir checks the oldest each second and the others in turn, so the counts and rates are close, not exact.";
    }

    /** Sentences on what is not exact, and why. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        String blindSpot = blindSpot();
        if (blindSpot != null) {
            notes.add(blindSpot);
        } else if (recounts.huntingSince() > 0 && (last.allNew() || recounts.doubtsUnfinishedJobs())) {
            notes.add(
                    "Rows were changed outside the queue's usual flow, perhaps by a purge. They are being recounted.");
        } else if (!last.whole() && last.counted() && mayHideChanges()) {
            notes.add(
                    "Something other than the workers changes finished or scheduled jobs. Weir reads those in turn, so their counts are close, not exact.");
        } else if (!last.whole()
                && last.counted()
                && poll - Math.max(balancedAt, recounts.verifiedSince()) > POLLS_UNSAID) {
            notes.add(
                    "While workers are busy, a change by hand to a few finished or scheduled jobs shows only when Weir next reads their rows.");
        }
        if (keysRepeat) {
            notes.add("Several rows have the same key, so some jobs are missed. Map a key that is unique.");
        }
        if (!last.whole() && !last.counted()) {
            notes.add(
                    "The server keeps no counters for these rows, as on a standby or with a filter, so a purge of finished rows shows only when Weir next recounts them.");
        }
        if (habits.deletesOnSuccess()) {
            notes.add("Finished jobs are deleted, so rates are inferred from the jobs that disappear"
                    + (last.counted() ? " and from the server's counters." : "."));
        }
        if (jobs.active().stream().anyMatch(TrackedJob::isLocked)) {
            notes.add(
                    "Workers hold a job's lock and do not write that it is running. Such jobs are counted as running, and listed as queued.");
        }
        return notes;
    }

    /** Whether jobs that come and go between two polls are in no rate at all, for all jobs or for one named queue. */
    boolean missesQuickJobs(boolean ofOneQueue) {
        boolean unseen = habits.deletesOnSuccess() || queue.jobs().isView() || !(last.whole() || last.allNew());
        return counts.isComplete() && unseen && (ofOneQueue || !last.counted());
    }
}
