package weir.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The jobs by place. A place is listed if it has jobs that wait, run or back off, or if one moved in the last minute.
 *
 * @param places for each dimension that the queue has, the largest backlog first
 * @param cells the same jobs by all dimensions at once, which tells how places overlap
 * @param unplaced the jobs of the last minute that came and went unseen, so that no one can say in which place they
 *     succeeded
 * @param attempts those that began or ended since the reading before
 * @param workers by name, for each worker that is listed
 * @param queueCounts all jobs by named queue and counted state; those with no such name are under the empty one
 */
public record Breakdown(
        Place whole,
        Map<Dimension, List<Place>> places,
        List<Cell> cells,
        long unplaced,
        List<Attempt> attempts,
        Map<String, Presence> workers,
        Map<String, Map<JobState, Long>> queueCounts) {
    /**
     * What is known of a job's attempt that has just begun or ended. Times are in seconds.
     *
     * @param waited before the job's first attempt, if that has just begun; otherwise NaN
     * @param ran NaN unless it has ended and could be timed
     * @param failures how many of the job's attempts have just failed
     * @param error the row's, with its secrets not yet masked
     */
    public record Attempt(
            String job,
            Names names,
            double waited,
            double ran,
            long failures,
            @Nullable String error) {}

    /**
     * What a worker holds, the longest held first.
     *
     * @param silence the seconds since it last took, ended or wrote a job; NaN if nothing tells
     */
    public record Presence(double silence, List<HeldJob> jobs) {}

    /** Claimed {@code seconds} ago; NaN if that was before the watch and the row does not say when. */
    public record HeldJob(String key, double seconds, boolean stuck) {}

    /** The names that some jobs share. A job that waits has no worker. */
    public record Names(
            @Nullable String queue,
            @Nullable String kind,
            @Nullable String tenant,
            @Nullable String worker) {
        public Names queueAndKind() {
            return new Names(queue, kind, null, null);
        }

        public @Nullable String of(Dimension dimension) {
            return switch (dimension) {
                case QUEUE -> queue;
                case KIND -> kind;
                case TENANT -> tenant;
                case WORKER -> worker;
                default -> null;
            };
        }
    }

    /**
     * The jobs that have the same names.
     *
     * @param recent their moves of the last ten seconds
     * @param runs their attempts that ended since the reading before, and could be timed
     */
    public record Cell(Names names, long backlog, double oldestWait, long held, Moves recent, Runs runs) {}

    /** Run times, summed as logarithms so that a few very long ones do not decide their mean. */
    public record Runs(long count, double logs, double squaredLogs) {
        public static final Runs NONE = new Runs(0, 0, 0);

        public Runs plus(double seconds) {
            double log = Math.log(Math.max(seconds, 0.001));
            return new Runs(count + 1, logs + log, squaredLogs + log * log);
        }
    }

    public List<Place> by(Dimension dimension) {
        return places.getOrDefault(dimension, List.of());
    }
}
