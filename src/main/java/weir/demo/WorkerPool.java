package weir.demo;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;

/** Starts, retires and kills simulated workers. */
final class WorkerPool {
    private final Channel channel;
    private final BiFunction<String, Long, Worker> newWorker;
    private final Executor threads;
    private final List<Worker> working = new ArrayList<>();
    /** Killed workers. Each runs on until it holds a job, so that it leaves a lease to expire. */
    private final List<Worker> killed = new ArrayList<>();

    private boolean stopped;
    private boolean oneIsSlow;

    WorkerPool(Channel channel, BiFunction<String, Long, Worker> newWorker, Executor threads) {
        this.channel = channel;
        this.newWorker = newWorker;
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
        for (int number = 1; working.size() < size && !stopped; number++) {
            String name = channel.worker(number);
            if (working.stream().noneMatch(worker -> worker.name().equals(name))) {
                Worker worker = newWorker.apply(name, since);
                working.add(worker);
                threads.execute(worker);
            }
        }
        setOneSlow(oneIsSlow);
    }

    /** The first is slowed, since it is the last to be retired. */
    synchronized void setOneSlow(boolean slow) {
        oneIsSlow = slow;
        if (!working.isEmpty()) {
            working.getFirst().setSlow(slow);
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
        killed.removeIf(Worker::isDead);
        killed.add(victim);
        return true;
    }

    synchronized void stopAll() {
        stopped = true;
        working.forEach(Worker::retire);
        working.clear();
        killed.forEach(Worker::retire);
    }
}
