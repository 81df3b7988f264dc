package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import weir.testing.Cli;

/** Runs a command as someone who pasted it would, in src/test/workers. */
final class Shell {
    private Shell() {}

    /** The last line of a refusal. */
    static String commandIn(Cli refused) {
        assertThat(refused.exitCode()).isEqualTo(2);
        return refused.err().strip().lines().toList().getLast();
    }

    static Process start(String command, Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", command)
                .directory(new File("src/test/workers"))
                .redirectErrorStream(true);
        builder.environment().putAll(environment);
        return builder.start();
    }

    /** What it printed. It must succeed. */
    static String run(String command, Map<String, String> environment) throws IOException {
        Process process = start(command, environment);
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.onExit().join().exitValue()).as("%s", printed).isZero();
        return printed;
    }
}
