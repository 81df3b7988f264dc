package weir.monitor.totals;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.JobState;
import weir.monitor.tracking.CountKey;
import weir.monitor.tracking.JobQueries;
import weir.monitor.tracking.JobQueries.Group;
import weir.monitor.tracking.TrackedJobs;

/** Paces the first count of the table: its steps grow while the disk keeps up, and start small again after a failure. */
public final class FirstCount {
    private static final int MAX_SEGMENTS = 32;
    private static final long STEP_MILLIS = 120;

    private final SegmentCounts counts;
    private final TrackedJobs jobs;
    private int segments = 1;
    private int tried = 1;
    private @Nullable List<Group> scheduled;

    public FirstCount(SegmentCounts counts, TrackedJobs jobs) {
        this.counts = counts;
        this.jobs = jobs;
    }

    /** Of a huge backlog only the oldest jobs are kept, so meeting those first spares reading the others. */
    public List<Segment> next() {
        tried = segments;
        segments = 1;
        return counts.uncounted(tried, jobs.active().size() > JobQueries.MAX_ROWS * 0.9);
    }

    /** The last step succeeded, in that much database time. */
    public void took(double millis) {
        segments = Math.clamp(millis < STEP_MILLIS ? 2L * tried : tried / 2, 1, MAX_SEGMENTS);
    }

    /** Takes the scheduled jobs as an index gives them, to show until the count has met them all. */
    public void showMeanwhile(List<Group> scheduledJobs) {
        scheduled = scheduledJobs;
    }

    public boolean standsInFor(JobState state) {
        return state == JobState.SCHEDULED && scheduled != null && !counts.isComplete();
    }

    /** Puts them in place of those that the count has met so far. */
    public void standIn(Map<CountKey, Long> all) {
        if (scheduled != null && !counts.isComplete()) {
            all.keySet().removeIf(key -> key.state() == JobState.SCHEDULED);
            scheduled.forEach(group -> all.merge(group.key(), (long) group.others(), Long::sum));
        }
    }
}
