package weir.monitor.line;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.monitor.line.LineLog.Step;
import weir.monitor.line.QueueStep.Kind;
import weir.monitor.tracking.JobVersion;
import weir.monitor.tracking.TrackedJob;

/**
 * An order, held against the jobs that really started.
 *
 * @param tested enough jobs have started while others waited to have shown a wrong order
 * @param refuted too many jobs have been passed over for it to be the workers' order
 * @param passedOver the keys of the waiting jobs that workers leave while they take jobs from behind them
 */
record OrderCheck(LineOrder order, boolean tested, boolean refuted, Set<String> passedOver) {
    private static final int POLLS_CHECKED = 60;
    /** Once may be a claim that had not yet committed, or a job that someone ran by hand. */
    private static final int TIMES_PASSED = 3;
    /** Of the number of jobs that started. A few jobs that no worker can take leave the order of the rest as it is. */
    private static final double MAX_PASSED_OVER = 0.1;

    private record Start(double after, JobVersion job) {}

    static OrderCheck of(LineOrder order, List<TrackedJob> waiting, Set<@Nullable String> queues, List<Step> steps) {
        List<Start> starts = new ArrayList<>();
        Set<Kind> served = new HashSet<>();
        long started = 0;
        int polls = 0;
        for (Step step : steps.reversed()) {
            List<QueueStep> its = step.of(queues);
            if (polls < POLLS_CHECKED && its.stream().anyMatch(queue -> queue.backlogged)) {
                int before = starts.size();
                for (QueueStep queue : its) {
                    started += queue.started();
                    queue.tallies.forEach(
                            (group, tally) -> served.addAll(tally.started > 0 ? Set.of(group.kind()) : Set.of()));
                    if (queue.sample != null) {
                        starts.add(new Start(step.from(), queue.sample));
                    }
                }
                polls += starts.size() > before ? 1 : 0;
            }
        }
        starts.sort((one, other) -> order.compare(other.job(), one.job()));
        List<TrackedJob> passed =
                waiting.stream().filter(job -> isPassedOver(job, starts, order)).toList();
        Set<Kind> unserved = passed.stream()
                .map(job -> Kind.of(job.row()))
                .filter(kind -> !served.contains(kind))
                .collect(Collectors.toSet());
        Set<String> keys = passed.stream().map(TrackedJob::key).collect(Collectors.toCollection(HashSet::new));
        // The later jobs of a kind that no worker takes will be passed over in their turn.
        waiting.stream()
                .filter(job -> !unserved.isEmpty() && unserved.contains(Kind.of(job.row())))
                .forEach(job -> keys.add(job.key()));
        return new OrderCheck(order, polls > TIMES_PASSED, passed.size() > MAX_PASSED_OVER * started, keys);
    }

    /** The starts are those from furthest back in the line first, so most jobs take one comparison. */
    private static boolean isPassedOver(TrackedJob job, List<Start> starts, LineOrder order) {
        Set<Double> polls = new HashSet<>(0);
        for (Start start : starts) {
            if (order.compare(job.row(), start.job()) >= 0) {
                return false;
            }
            if (job.hasWaitedSince(start.after()) && polls.add(start.after()) && polls.size() == TIMES_PASSED) {
                return true;
            }
        }
        return false;
    }
}
