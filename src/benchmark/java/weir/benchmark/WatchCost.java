package weir.benchmark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import weir.db.libpq.Source;
import weir.store.JsonFiles;
import weir.testing.TestDatabase;

/**
 * What one {@code weir watch}, in a process of its own, costs the database and shows for it. Times run from its launch.
 *
 * @param millisPerSecond database time, background work included, once the first count is over
 * @param otherMillisPerSecond that of whatever it is compared with, over the same seconds
 * @param seen its snapshots of those seconds
 */
record WatchCost(
        double waitingSeconds,
        double verdictSeconds,
        double countedSeconds,
        double millisPerSecond,
        double otherMillisPerSecond,
        long megabytes,
        List<JsonNode> seen) {
    static final String HEADER =
            "Waiting counts | Verdict | All counts | Database time a second | Memory | Queued: age, exact | Every state exact |";
    static final String RULE = "--:|--:|--:|--:|--:|--:|--:|";

    private static final Duration SETTLING = Duration.ofSeconds(15);

    private record Line(double seconds, JsonNode snapshot) {}

    static WatchCost of(TestDatabase database, Source role, int seconds, DoubleSupplier otherMillis, String... options)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@packaging/java.options",
                "-cp",
                System.getProperty("java.class.path"),
                "weir.Launcher",
                "watch",
                TestDatabase.url(role),
                "--json"));
        command.addAll(List.of(options));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("WEIR_HOME", "target/benchmark-home");
        long began = System.nanoTime();
        Process weir = builder.start();
        List<Line> lines = new CopyOnWriteArrayList<>();
        Thread.ofPlatform()
                .daemon()
                .start(() -> weir.inputReader(StandardCharsets.UTF_8)
                        .lines()
                        .forEach(line -> lines.add(
                                new Line((System.nanoTime() - began) / 1e9, JsonFiles.MAPPER.readTree(line)))));
        try {
            Predicate<JsonNode> counted = snapshot -> snapshot.path("progress").asDouble(0) == 1;
            while (weir.isAlive() && Double.isNaN(first(lines, counted))) {
                Thread.sleep(100);
            }
            Thread.sleep(SETTLING);
            int skipped = lines.size();
            double before = BenchmarkServer.databaseMillis(database, role);
            double otherBefore = otherMillis.getAsDouble();
            Thread.sleep(Duration.ofSeconds(seconds));
            return new WatchCost(
                    first(lines, snapshot -> snapshot.path("backlog").isNumber()),
                    first(
                            lines,
                            snapshot -> !snapshot.path("verdict").asString().equals("no data")),
                    first(lines, counted),
                    (BenchmarkServer.databaseMillis(database, role) - before) / seconds,
                    (otherMillis.getAsDouble() - otherBefore) / seconds,
                    residentMegabytes(weir),
                    lines.stream().skip(skipped).map(Line::snapshot).toList());
        } finally {
            weir.destroy();
            weir.waitFor();
        }
    }

    private static double first(List<Line> lines, Predicate<JsonNode> reached) {
        return lines.stream()
                .filter(line -> reached.test(line.snapshot()))
                .mapToDouble(Line::seconds)
                .findFirst()
                .orElse(Double.NaN);
    }

    private static long residentMegabytes(Process process) throws IOException {
        String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024;
    }

    /** The cells under {@link #HEADER}. */
    String cells() {
        double oldest = seen.stream()
                .mapToDouble(snapshot -> Duration.between(
                                        Instant.parse(snapshot.at("/states/queued/as_of")
                                                .asString()),
                                        Instant.parse(snapshot.path("at").asString()))
                                .toMillis()
                        / 1000.0)
                .max()
                .orElse(Double.NaN);
        return "%.1f s | %.1f s | %.1f s | %.1f ms | %d MB | %.0f s, %d%% | %d%% |"
                .formatted(
                        waitingSeconds,
                        verdictSeconds,
                        countedSeconds,
                        millisPerSecond,
                        megabytes,
                        oldest,
                        percent(snapshot -> snapshot.at("/states/queued/exact").asBoolean()),
                        percent(snapshot -> snapshot.path("states")
                                .valueStream()
                                .allMatch(count -> count.path("exact").asBoolean())));
    }

    private long percent(Predicate<JsonNode> holds) {
        return 100 * seen.stream().filter(holds).count() / Math.max(1, seen.size());
    }
}
