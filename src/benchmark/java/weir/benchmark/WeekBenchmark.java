package weir.benchmark;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import weir.model.JobState;
import weir.monitor.SimulatedWeek;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;

/** The heap that a watch holds at the end of each day of a simulated week. It prints a Markdown table. */
public final class WeekBenchmark {
    private WeekBenchmark() {}

    public static void main(String[] args) {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        System.out.println("| Day | Jobs done | Chart points | Live heap |\n|--:|--:|--:|--:|");
        try (BenchmarkServer server = new BenchmarkServer();
                TestDatabase database = server.parseJobs(100_000, 1_000, Index.COMPOSITE)) {
            SimulatedWeek.run(database, (snapshot, day) -> {
                memory.gc();
                System.out.printf(
                        "| %d | %,d | %,d | %.1f MB |%n",
                        day,
                        snapshot.reading().countOrZero(JobState.DONE),
                        snapshot.timeline().size(),
                        memory.getHeapMemoryUsage().getUsed() / 1e6);
            });
        }
    }
}
