package weir.demo;

import java.time.Duration;

/** Builds the {@link WorkerSettings} that a test wants. */
public record TestWorkers(Duration jobTime, int batch, Duration lease, Duration grace, boolean flaws) {
    /** Every job succeeds at its first attempt, even on a machine so busy that heartbeats come late. */
    public static TestWorkers steady(Duration jobTime) {
        return new TestWorkers(jobTime, WorkerSettings.DEMO.batch(), Duration.ofMinutes(5), Duration.ZERO, false);
    }

    public TestWorkers withBatch(int jobs) {
        return new TestWorkers(jobTime, jobs, lease, grace, flaws);
    }

    public TestWorkers withLease(Duration newLease, Duration newGrace) {
        return new TestWorkers(jobTime, batch, newLease, newGrace, flaws);
    }

    public TestWorkers withFlaws(boolean flawed) {
        return new TestWorkers(jobTime, batch, lease, grace, flawed);
    }

    WorkerSettings settings() {
        return new WorkerSettings(jobTime, batch, lease, grace, flaws, false);
    }
}
