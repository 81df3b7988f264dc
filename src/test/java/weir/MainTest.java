package weir;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs Weir as a process of its own, with no display. */
class MainTest {
    private record Ended(int code, String output) {}

    @TempDir
    Path home;

    private Ended run(String option, String... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                option,
                "-cp",
                System.getProperty("java.class.path"),
                "weir.Main"));
        command.addAll(List.of(args));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY"));
        builder.environment().put("WEIR_HOME", home.toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Ended(process.waitFor(), output);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoDisplayOneLineSaysWhatToDo() throws IOException, InterruptedException {
        Ended ended = run("-Xshare:auto", "demo");

        assertThat(ended.code()).isEqualTo(1);
        assertThat(ended.output()).hasLineCount(1).contains("no display", "weir status");
    }

    @Test
    void otherCommandsLoadNoJavaFx() throws IOException, InterruptedException {
        Ended ended = run("-Xlog:class+load:file=classes.log", "--help");

        assertThat(ended.code()).isZero();
        assertThat(Files.readString(home.resolve("classes.log")))
                .contains("weir.cli.WeirCommand")
                .doesNotContain(" javafx.");
    }
}
