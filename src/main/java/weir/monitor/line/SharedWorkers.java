package weir.monitor.line;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells from workers' names which named queues share them. A name that holds several jobs at once proves nothing: it may
 * be a machine with a pool for each queue.
 */
final class SharedWorkers {
    private static final int MAX_WORKERS = 5_000;

    private static final class Worker {
        final Set<@Nullable String> queues = new HashSet<>(2);
        boolean holdsSeveral;
        double seenAt;
    }

    /** The one that was seen last comes last. */
    private final SequencedMap<String, Worker> workers = new LinkedHashMap<>();

    void took(String name, @Nullable String queue, double now) {
        seen(name, now).queues.add(queue);
    }

    /** Takes the name on each running job. */
    void sawAtWork(List<String> names, double now) {
        Set<String> once = new HashSet<>();
        names.forEach(name -> seen(name, now).holdsSeveral |= !once.add(name));
        while (workers.size() > MAX_WORKERS
                || (!workers.isEmpty() && workers.firstEntry().getValue().seenAt < now - LineLog.KEPT_SECONDS)) {
            workers.pollFirstEntry();
        }
    }

    private Worker seen(String name, double now) {
        Worker worker = workers.computeIfAbsent(name, _ -> new Worker());
        worker.seenAt = now;
        workers.putLast(name, worker);
        return worker;
    }

    /** For each named queue that shares its workers, all those that they serve. */
    Map<@Nullable String, Set<@Nullable String>> pools() {
        Map<@Nullable String, Set<@Nullable String>> pools = new HashMap<>();
        for (Worker worker : workers.values()) {
            if (!worker.holdsSeveral && worker.queues.size() > 1) {
                Set<@Nullable String> pool = new HashSet<>(worker.queues);
                worker.queues.stream()
                        .map(queue -> pools.getOrDefault(queue, Set.of()))
                        .distinct()
                        .forEach(pool::addAll);
                pool.forEach(queue -> pools.put(queue, pool));
            }
        }
        return pools;
    }
}
