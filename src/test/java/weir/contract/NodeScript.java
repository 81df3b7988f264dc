package weir.contract;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import weir.testing.TestDatabase;

/** A script of src/test/node. */
public final class NodeScript extends WorkerScript {
    private static final Path FOLDER = Path.of("src/test/node").toAbsolutePath();
    private static final String NODE =
            FOLDER.resolve("node_modules/node/bin/node").toString();

    public NodeScript(String script, String library, TestDatabase database, String... more) throws IOException {
        super(
                FOLDER,
                Stream.concat(Stream.of(NODE, script, library, TestDatabase.url(database.owner())), Stream.of(more))
                        .toList());
    }
}
