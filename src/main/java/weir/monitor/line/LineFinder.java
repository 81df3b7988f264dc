package weir.monitor.line;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.ClaimOrder;
import weir.model.JobState;
import weir.monitor.line.LineLog.Step;
import weir.monitor.tracking.TrackedJob;

/** Works out which line a named queue's jobs stand in, and which other lines share its workers. */
final class LineFinder {
    private final MappedQueue queue;
    private final List<TrackedJob> jobs;
    private final List<Step> steps;
    private final Map<@Nullable String, Set<@Nullable String>> sharing;
    private final double now;
    private final Map<@Nullable String, List<TrackedJob>> byQueue = new HashMap<>();
    private final Map<@Nullable String, WorkerPool> pools = new HashMap<>();
    private final Map<Set<@Nullable String>, Line> lines = new HashMap<>();

    LineFinder(
            MappedQueue queue,
            List<TrackedJob> jobs,
            List<Step> steps,
            Map<@Nullable String, Set<@Nullable String>> sharing,
            double now) {
        this.queue = queue;
        this.jobs = jobs;
        this.steps = steps;
        this.sharing = sharing;
        this.now = now;
    }

    /** The workers of a named queue in which some job is under way. */
    WorkerPool poolOf(@Nullable String name) {
        if (byQueue.isEmpty()) {
            jobs.stream()
                    .filter(TrackedJob::isUnderWay)
                    .forEach(job -> byQueue.computeIfAbsent(job.queue(), _ -> new ArrayList<>())
                            .add(job));
        }
        WorkerPool pool = pools.get(name);
        if (pool == null) {
            pool = find(name);
            for (Line line : pool.lines()) {
                for (String served : line.queues()) {
                    pools.put(served, pool);
                }
            }
        }
        return pool;
    }

    private WorkerPool find(@Nullable String name) {
        if (queue.claimOrder().filter(ClaimOrder::acrossQueues).isPresent()) {
            Set<@Nullable String> all = new HashSet<>(byQueue.keySet());
            steps.forEach(step -> all.addAll(step.queues().keySet()));
            if (!line(all).check().refuted()) {
                return new WorkerPool(List.of(line(all)), new WorkerPace(all, steps), now);
            }
        }
        Set<@Nullable String> shared = sharing.getOrDefault(name, Collections.singleton(name));
        OrderCheck asOne = line(shared).check();
        List<Line> served = asOne.tested() && !asOne.refuted()
                ? List.of(line(shared))
                : shared.stream().map(each -> line(Collections.singleton(each))).toList();
        return new WorkerPool(served, new WorkerPace(shared, steps), now);
    }

    private Line line(Set<@Nullable String> names) {
        return lines.computeIfAbsent(names, _ -> {
            List<TrackedJob> waiting = inState(names, JobState.QUEUED);
            OrderCheck check = null;
            for (LineOrder order : LineOrder.candidates(queue)) {
                if (check == null || check.refuted()) {
                    check = OrderCheck.of(order, waiting, names, steps);
                }
            }
            return new Line(names, waiting, inState(names, JobState.SCHEDULED), Objects.requireNonNull(check));
        });
    }

    private List<TrackedJob> inState(Set<@Nullable String> names, JobState state) {
        return names.stream()
                .flatMap(name -> byQueue.getOrDefault(name, List.of()).stream())
                .filter(job -> job.state() == state && !job.isHeld())
                .toList();
    }
}
