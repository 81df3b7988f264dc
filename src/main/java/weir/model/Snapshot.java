package weir.model;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything known about a queue at one moment. One is published each second, also during an outage.
 *
 * @param at now, by the database's clock; carried forward by the local one between readings
 * @param reading the last good reading, which keeps its own time; null before the first
 * @param problem why the reading is stale and what to do about it; null while polls succeed
 * @param verdictSince when the evidence for the verdict began, such as the last completion before a stall
 * @param drainSeconds the backlog over the net rate, or over the pace of slow jobs; null unless the backlog is
 *     shrinking
 * @param costMillisPerSecond the database time that watching has taken lately
 * @param findings the worst first
 */
public record Snapshot(
        Instant at,
        @Nullable Reading reading,
        @Nullable String problem,
        Verdict verdict,
        Instant verdictSince,
        @Nullable Double drainSeconds,
        double costMillisPerSecond,
        Timeline timeline,
        List<Finding> findings) {

    /** The snapshot of a queue that has not been read yet, with the failure that prevented it, if any. */
    public static Snapshot unread(Instant now, @Nullable String problem) {
        return new Snapshot(now, null, problem, Verdict.NO_DATA, now, null, 0, Timeline.EMPTY, List.of());
    }

    /** That of the worst finding. With none, it is OK only if there is a verdict. */
    public Severity severity() {
        if (!findings.isEmpty()) {
            return findings.getFirst().severity();
        }
        return verdict == Verdict.NO_DATA ? Severity.UNKNOWN : Severity.OK;
    }

    public boolean stale() {
        return problem != null;
    }

    /** How old something that was true at that time is now, in seconds. */
    public double secondsSince(Instant time) {
        return Math.max(0, Duration.between(time, at).toMillis() / 1000.0);
    }
}
