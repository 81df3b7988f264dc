package weir.monitor;

import java.util.EnumSet;
import java.util.Set;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.JobState;
import weir.monitor.line.LineLog;
import weir.monitor.line.Lines;

/** Makes the lines from a tracker's jobs, and tells them which states it follows whole. */
final class FollowedLines {
    private FollowedLines() {}

    static Lines of(LineLog log, MappedQueue queue, JobTracker tracker) {
        Set<JobState> whole = EnumSet.allOf(JobState.class);
        whole.removeIf(state -> tracker.certainty().of(state) == null);
        tracker.counts().forEach((key, rows) -> {
            if (rows > tracker.jobs().counts().getOrDefault(key, 0L)) {
                whole.remove(key.state());
            }
        });
        return log.lines(
                queue,
                tracker.jobs(),
                whole,
                tracker.queries().reads(Dimension.TENANT),
                tracker.followedUntil().now());
    }
}
