package weir.demo;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;

/** The workers, as many as are asked for. */
final class WorkerPool {
    private final BiFunction<String, Long, Worker> hire;
    private final Executor threads;
    private final List<Worker> working = new ArrayList<>();
    /** Killed, but perhaps still waiting for a job to die with. */
    private final List<Worker> doomed = new ArrayList<>();

    private boolean disbanded;

    WorkerPool(BiFunction<String, Long, Worker> hire, Executor threads) {
        this.hire = hire;
        this.threads = threads;
    }

    synchronized int size() {
        return working.size();
    }

    /** New workers make up for the time since that {@link System#nanoTime}. */
    synchronized void resize(int size, long since) {
        while (working.size() > size) {
            working.removeLast().retire();
        }
        for (int number = 1; working.size() < size && !disbanded; number++) {
            String name = Worker.name(number);
            if (working.stream().noneMatch(worker -> worker.name().equals(name))) {
                Worker worker = hire.apply(name, since);
                working.add(worker);
                threads.execute(worker);
            }
        }
    }

    synchronized boolean killBusiest() {
        if (working.isEmpty()) {
            return false;
        }
        Worker victim =
                working.stream().max(Comparator.comparingInt(Worker::jobsHeld)).orElseThrow();
        victim.kill();
        working.remove(victim);
        doomed.removeIf(Worker::isDead);
        doomed.add(victim);
        return true;
    }

    synchronized void disband() {
        disbanded = true;
        working.forEach(Worker::retire);
        working.clear();
        doomed.forEach(Worker::retire);
    }
}
