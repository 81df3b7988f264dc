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
 */
public record Breakdown(Place whole, Map<Dimension, List<Place>> places, List<Cell> cells, long unplaced) {
    /** The names that some jobs share. A job that waits has no worker. */
    public record Names(
            @Nullable String queue,
            @Nullable String kind,
            @Nullable String tenant,
            @Nullable String worker) {
        public @Nullable String of(Dimension dimension) {
            return switch (dimension) {
                case QUEUE -> queue;
                case KIND -> kind;
                case TENANT -> tenant;
                case WORKER -> worker;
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
