package weir.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import weir.testing.Receiver;

/** {@code weir record} in a process of its own, which a test can kill. */
final class RecorderProcess implements AutoCloseable {
    private final Process process;
    private final List<String> lines = new CopyOnWriteArrayList<>();

    RecorderProcess(Path home, Receiver slack, String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                "weir.Main",
                "record"));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("WEIR_HOME", home.toString());
        builder.environment().put("WEIR_WEBHOOK", slack.url());
        process = builder.start();
        Thread.ofPlatform().daemon().start(() -> process.inputReader().lines().forEach(lines::add));
    }

    /** Waits for a line with those words, and forgets the lines up to it. */
    void awaitLine(String words) {
        await().atMost(Duration.ofSeconds(90))
                .untilAsserted(() -> assertThat(lines).anyMatch(line -> line.contains(words)));
        while (!lines.removeFirst().contains(words)) {
            // Skips to it.
        }
    }

    /** With no chance to finish anything, as SIGKILL does. */
    void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
