package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** A script that drives a real library. Once constructed, it has seeded its jobs. */
public class WorkerScript implements AutoCloseable {
    private final Process process;

    /** One of src/test/workers, whose libraries come from Debian's packages. */
    WorkerScript(String... command) throws IOException {
        this(Path.of("src/test/workers"), List.of(command));
    }

    WorkerScript(Path folder, List<String> command) throws IOException {
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        StringBuilder said = new StringBuilder();
        assertThat(process.inputReader(StandardCharsets.UTF_8).lines().anyMatch(line -> {
                    said.append(line).append('\n');
                    return line.equals("seeded");
                }))
                .as("%s", said)
                .isTrue();
    }

    /** Lets the script go on to work its jobs. */
    public void cue() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
