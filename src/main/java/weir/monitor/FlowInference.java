package weir.monitor;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.queue.JobState;

/**
 * Arrivals and completions where settled rows cannot be read. A job that leaves the unfinished ones is taken to have
 * finished, and inserts that the counters report beyond those seen are jobs that came and went between two polls.
 */
final class FlowInference {
    private Probe.@Nullable Counters last;
    private long heldBack;
    private long reportedLessSeen;

    /** What the changes among unfinished jobs show by themselves. */
    static Movement seenIn(List<UnfinishedJobs.Change> changes) {
        long arrived = 0;
        long completed = 0;
        for (UnfinishedJobs.Change change : changes) {
            Tally difference = change.after().minus(change.before());
            long growth = difference.sum();
            // What waits with attempts behind it is a retry, unless it was running here a moment ago.
            long retried =
                    Math.max(0, difference.sum(cell -> cell.attempt() > (cell.state() == JobState.RUNNING ? 1 : 0)));
            arrived += Math.max(0, growth - retried);
            completed += Math.max(0, -growth);
        }
        return Movement.of(arrived, completed, 0);
    }

    Movement infer(List<UnfinishedJobs.Change> changes, Probe probe) {
        Movement seen = seenIn(changes);
        // One poll late, since the counters may include a commit that came just after this poll's snapshot.
        reportedLessSeen += heldBack - seen.arrived();
        Probe.Counters counters = probe.counters();
        if (counters == null || last == null || counters.resetSince(last)) {
            heldBack = 0;
            reportedLessSeen = 0;
        } else {
            heldBack = counters.insertedSince(last);
        }
        last = counters;
        long unseen = Math.max(0, reportedLessSeen);
        reportedLessSeen -= unseen;
        return seen.plus(Movement.of(unseen, unseen, 0));
    }
}
