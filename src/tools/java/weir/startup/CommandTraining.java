package weir.startup;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import weir.Launcher;
import weir.cli.WeirCommand;
import weir.db.Database;
import weir.db.libpq.Source;
import weir.db.saved.SavedConnections;
import weir.demo.Demo;
import weir.demo.EmbeddedServer;
import weir.demo.PostgresBinaries;
import weir.store.AppFolders;

/**
 * Runs the commands that open no window while the JVM records the classes for their start-up cache. The JVM loads all
 * of a cache at each start, so this one has no JavaFX.
 */
public final class CommandTraining {
    private static final int SOME_SKIPPED = 3;

    private CommandTraining() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        AppFolders home = AppFolders.fromEnvironment();
        logInOverTls(home, Path.of(arguments[0]));
        try (Demo demo = Demo.start(home)) {
            String url = saveAndAddress(home, demo);
            for (List<String> command : List.of(
                    List.of("--help"),
                    List.of("status", url),
                    List.of("status", url, "--json"),
                    List.of("watch", url, "--for", "2s"),
                    List.of("find", url, "annual-report.pdf"),
                    List.of("retry", url, "--state", "failed", "--reason", "training"),
                    List.of("retry", url, "--state", "failed,partial", "--reason", "training", "--yes"),
                    List.of("doctor", url))) {
                run(home, command);
            }
        }
        Launcher.main(new String[] {"--version"});
    }

    /** Most real servers use it, and the demo's does not. The folder holds a key and a certificate for 127.0.0.1. */
    static void logInOverTls(AppFolders home, Path folder) {
        String certificate = folder.resolve("server.crt").toAbsolutePath().toString();
        String key = folder.resolve("server.key").toAbsolutePath().toString();
        try (EmbeddedServer server = EmbeddedServer.start(
                home,
                PostgresBinaries.bundled(home),
                Map.of("ssl", "on", "ssl_cert_file", certificate, "ssl_key_file", key))) {
            Database.open(server.superuser().with("sslmode", "verify-full").with("sslrootcert", certificate))
                    .close();
        }
    }

    /** Goes through saving and looking up a connection. The URL that it returns has the password, which is not saved. */
    static String saveAndAddress(AppFolders home, Demo demo) {
        SavedConnections saved = new SavedConnections(home);
        saved.save(demo.profile().named("Training"));
        saved.resolve(saved.latest().orElseThrow().name());
        Source source = demo.profile().source();
        return "postgres://%s:%s@%s/%s"
                .formatted(source.user(), source.password(), source.address(), source.database());
    }

    private static void run(AppFolders home, List<String> command) {
        String[] args = command.toArray(String[]::new);
        int status = WeirCommand.commandLine(home, _ -> {}, args)
                .setOut(new PrintWriter(Writer.nullWriter()))
                .execute(args);
        if (status != 0 && status != SOME_SKIPPED) {
            throw new IllegalStateException("weir " + command.getFirst() + " ended with status " + status);
        }
    }
}
