package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import weir.testing.TestDatabase;

/** A script of src/test/node that drives a real library. Once constructed, it has seeded its jobs. */
public final class NodeScript implements AutoCloseable {
    private static final Path FOLDER = Path.of("src/test/node").toAbsolutePath();

    private final Process node;

    public NodeScript(String script, String library, TestDatabase database, String... more) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                FOLDER.resolve("node_modules/node/bin/node").toString(),
                script,
                library,
                TestDatabase.url(database.owner()));
        builder.command().addAll(List.of(more));
        node = builder.directory(FOLDER.toFile()).redirectErrorStream(true).start();
        StringBuilder said = new StringBuilder();
        assertThat(node.inputReader(StandardCharsets.UTF_8).lines().anyMatch(line -> {
                    said.append(line).append('\n');
                    return line.equals("seeded");
                }))
                .as("%s", said)
                .isTrue();
    }

    /** Lets the script go on to work its jobs. */
    public void cue() throws IOException {
        node.getOutputStream().write('\n');
        node.getOutputStream().flush();
    }

    @Override
    public void close() {
        node.destroyForcibly().onExit().join();
    }
}
