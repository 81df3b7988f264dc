package weir.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import weir.history.FullStore;
import weir.history.History;
import weir.history.HistorySamples;
import weir.history.Resolution;

/** The size of a store in which every resolution is full, and how long the charts take to read any range of it. */
public final class HistoryBenchmark {
    private static final int RUNS = 9;

    private HistoryBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("weir-benchmark");
        Path file = folder.resolve("full.db");
        Instant now = Instant.parse("2027-01-04T09:00:00Z");
        FullStore.write(file, now);
        System.out.printf("Full store: %.0f MB%n", Files.size(file) / 1e6);
        try (History history = History.at(file)) {
            long began = System.nanoTime();
            history.read(now, now, Resolution.HOUR);
            System.out.printf("Opening and checking it: %.0f ms%n", (System.nanoTime() - began) / 1e6);
            readRanges(history, now);
        } finally {
            Files.delete(file);
            Files.delete(folder);
        }
    }

    static void readRanges(History history, Instant now) {
        for (String span : List.of("PT5M", "PT75M", "P1D", "P6D", "P7D", "P30D", "P396D")) {
            Duration length = Duration.parse(span);
            Resolution resolution = HistorySamples.resolution(now.minus(length), now, now);
            // As the charts do, with a margin for panning.
            Instant from = now.minus(length.multipliedBy(3).dividedBy(2));
            double[] millis = new double[RUNS];
            int points = 0;
            for (int run = 0; run < RUNS; run++) {
                long began = System.nanoTime();
                points = HistorySamples.read(history, from, now, now, resolution, List.of())
                        .all()
                        .size();
                millis[run] = (System.nanoTime() - began) / 1e6;
            }
            Arrays.sort(millis);
            System.out.printf(
                    "%-6s %-12s %6d points: median %3.0f ms, slowest %3.0f ms%n",
                    span, resolution, points, millis[RUNS / 2], millis[RUNS - 1]);
        }
    }
}
