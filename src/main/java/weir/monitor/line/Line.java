package weir.monitor.line;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.monitor.tracking.TrackedJob;

/**
 * The jobs that workers take in one order: those of a named queue, or of several that one claim serves.
 *
 * @param waiting those that are due, in no order
 * @param scheduled those that will fall due, in no order
 */
record Line(Set<@Nullable String> queues, List<TrackedJob> waiting, List<TrackedJob> scheduled, OrderCheck check) {
    LineOrder order() {
        return check.order();
    }

    boolean isPassedOver(TrackedJob job) {
        return check.passedOver().contains(job.key());
    }

    /** Those of some jobs that workers will take before this one, if they are due by then. With no job, all of them. */
    List<TrackedJob> ahead(List<TrackedJob> others, @Nullable TrackedJob job) {
        return others.stream()
                .filter(other -> (job == null || order().compare(other.row(), job.row()) < 0) && !isPassedOver(other))
                .toList();
    }
}
