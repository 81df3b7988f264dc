package weir.testing;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import weir.db.libpq.Source;
import weir.demo.ControlledServer;
import weir.demo.PostgresBinaries;
import weir.store.AppFolders;

/** Real PostgreSQL for tests. {@code -Dweir.postgres=BIN_FOLDER} runs them on another version. */
public final class TestServer {
    /** Keeps servers in the build folder, also for benchmarks, which run without {@code WEIR_HOME}. */
    public static final AppFolders HOME =
            AppFolders.in(Path.of("target", "test-home").toAbsolutePath());

    private static ControlledServer shared;

    private TestServer() {}

    /** The superuser's way into the server that the tests of one JVM share, which starts on first use. */
    public static synchronized Source shared() {
        if (shared == null) {
            shared = start(Map.of("max_connections", "400"));
        }
        return shared.superuser();
    }

    /** A server of the caller's own, to stop, tune or copy. */
    public static ControlledServer start(Map<String, String> settings) {
        Map<String, String> all =
                new HashMap<>(Map.of("timezone", "America/St_Johns", "shared_preload_libraries", "pg_stat_statements"));
        all.putAll(settings);
        String chosen = System.getProperty("weir.postgres");
        return ControlledServer.start(HOME, chosen == null ? PostgresBinaries.bundled(HOME) : Path.of(chosen), all);
    }
}
