package weir.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import weir.demo.Demo;
import weir.store.AppFolders;
import weir.testing.TestDatabase;

/** How long the demo takes to start, and what its workers achieve and cost. */
public final class DemoBenchmark {
    private static final int SECONDS = 15;

    private DemoBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("weir-benchmark");
        try {
            start(folder, "First start").close();
            try (Demo demo = start(folder, "Second start");
                    Handle handle =
                            Jdbi.open(() -> TestDatabase.connect(demo.profile().source()))) {
                for (OptionalDouble cap : new OptionalDouble[] {OptionalDouble.empty(), OptionalDouble.of(20)}) {
                    for (int workers : new int[] {4, 8, 16}) {
                        demo.service().setCap(cap);
                        demo.service().setWorkers(workers);
                        measure(handle, workers + " workers" + (cap.isPresent() ? ", capped at 20/s" : ""));
                    }
                }
            }
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private static Demo start(Path folder, String label) {
        long began = System.nanoTime();
        Demo demo = Demo.start(AppFolders.in(folder));
        System.out.printf("%s: %.1f s%n", label, (System.nanoTime() - began) / 1e9);
        return demo;
    }

    private static void measure(Handle handle, String label) throws InterruptedException {
        Thread.sleep(Duration.ofSeconds(2));
        double cpuBefore = cpuSeconds();
        Thread.sleep(Duration.ofSeconds(SECONDS));
        double cpu = cpuSeconds() - cpuBefore;
        double finished = handle.select(
                        "SELECT count(*) FROM parse_jobs WHERE finished_at > now() - make_interval(secs => ?)", SECONDS)
                .mapTo(Double.class)
                .one();
        System.out.printf("%s: %.1f jobs/s, %.0f%% of a core%n", label, finished / SECONDS, 100 * cpu / SECONDS);
    }

    /** Of this JVM and its PostgreSQL together. */
    private static double cpuSeconds() {
        ProcessHandle jvm = ProcessHandle.current();
        return Stream.concat(Stream.of(jvm), jvm.descendants())
                        .flatMap(process -> process.info().totalCpuDuration().stream())
                        .mapToLong(Duration::toMillis)
                        .sum()
                / 1000.0;
    }
}
