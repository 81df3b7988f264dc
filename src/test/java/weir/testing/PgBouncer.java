package weir.testing;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.abort;

import io.zonky.test.db.postgres.util.LinuxUtils;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weir.db.libpq.Source;

/** PgBouncer in transaction mode with one server connection, which all its clients therefore share. */
public final class PgBouncer implements AutoCloseable {
    private final Process process;
    private final Source source;

    /** Where it is installed. If it is not, the calling test is skipped. */
    public static Path program() {
        // Debian puts it in /usr/sbin, which is not on an ordinary user's path.
        return Arrays.stream((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "pgbouncer"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> abort("PgBouncer is not installed (apt-get install pgbouncer), so this is skipped."));
    }

    /** Starts it for one role and database, or skips the test where it is not installed. */
    public PgBouncer(Path folder, Source server) throws IOException {
        Path program = program();
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.ofLiteral(server.host()))) {
            source = server.with("port", String.valueOf(free.getLocalPort()));
        }
        Path users = Files.writeString(
                folder.resolve("users.txt"), "\"%s\" \"%s\"%n".formatted(server.user(), server.password()));
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                %s = host=%s port=%s
                [pgbouncer]
                listen_addr = %2$s
                listen_port = %s
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = transaction
                default_pool_size = 1
                """.formatted(
                        server.database(), server.host(), server.port(), source.port(), users));
        // Like PostgreSQL, it refuses to run as root.
        List<String> command = new ArrayList<>(LinuxUtils.isUnshareAvailable() ? List.of("unshare", "-U") : List.of());
        command.addAll(List.of(program.toString(), settings.toString()));
        Path log = folder.resolve("log");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        await().atMost(Duration.ofSeconds(60))
                .until(() -> !process.isAlive() || Files.readString(log).contains("process up"));
        if (!process.isAlive()) {
            throw new IOException("PgBouncer did not start: " + Files.readString(log));
        }
    }

    /** The same role and database, through the pooler. */
    public Source source() {
        return source;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
