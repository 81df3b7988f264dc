package weir.demo;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.sql.Sql;
import weir.store.AppFolders;

/**
 * A throwaway PostgreSQL. It listens on loopback only, asks for a random password from its first moment, and leaves
 * nothing behind. A failure to start is a {@link DatabaseException}.
 */
public class EmbeddedServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String SUPERUSER = "postgres";
    private static final Duration START_LIMIT = Duration.ofSeconds(90);
    private static final int PORT_TRIES = 3;
    /** The data is thrown away, so nothing needs to reach the disk. */
    private static final Map<String, String> DEFAULTS =
            Map.of("fsync", "off", "full_page_writes", "off", "password_encryption", "scram-sha-256");

    private static final Set<EmbeddedServer> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(EmbeddedServer::close)));
    }

    private final String password;
    final ServerFolder folder;
    final PostgresPrograms programs;
    private volatile int port;

    private @Nullable Process postmaster;

    EmbeddedServer(AppFolders home, Path bin, String password) throws IOException {

        this.password = password;
        this.folder = new ServerFolder(home);
        this.programs = new PostgresPrograms(bin.toAbsolutePath(), folder);
    }

    /**
     * Starts a new, empty server.
     *
     * @param bin holds {@code initdb}, {@code postgres} and {@code pg_ctl}; see {@link PostgresBinaries}
     * @param settings for {@code postgresql.conf}; they cannot change where the server listens or whom it lets in
     */
    public static EmbeddedServer start(AppFolders home, Path bin, Map<String, String> settings) {
        return start(
                home,
                () -> new EmbeddedServer(home, bin, RandomPassword.random()),
                server -> server.initialise(bin, settings));
    }

    static <S extends EmbeddedServer> S start(AppFolders home, IOSupplier<S> create, IOConsumer<S> fill) {
        S server = null;
        boolean started = false;
        try {
            server = create.get();
            OPEN.add(server);
            fill.accept(server);
            server.listenOnFreePort();
            started = true;
            return server;
        } catch (IOException failure) {
            throw ServerFolder.unwritable(home, failure);
        } finally {
            if (server != null && !started) {
                server.close();
            }
        }
    }

    public Source superuser() {
        return new Source(Map.of(
                "host", HOST,
                "port", String.valueOf(port),
                "user", SUPERUSER,
                "dbname", "postgres",
                "password", password));
    }

    synchronized void initialise(Path bin, Map<String, String> settings) throws IOException {
        if (!Files.exists(bin.resolve(SystemUtils.IS_OS_WINDOWS ? "initdb.exe" : "initdb"))) {
            throw new DatabaseException(
                    Kind.OTHER, bin + " holds no initdb. If that folder is in Weir's cache, delete the cache.");
        }
        String locale = SystemUtils.IS_OS_LINUX ? "C.UTF-8" : "C";
        programs.run("", "initdb", "-U", SUPERUSER, "--auth=reject", "-E", "UTF8", "--locale=" + locale, "--no-sync");
        // Single-user mode listens nowhere. Before version 14, initdb's own --pwfile cuts a verifier short.
        String setPassword = "ALTER ROLE " + SUPERUSER + " PASSWORD " + Sql.literal(RandomPassword.verifier(password));
        programs.run(setPassword, "postgres", "--single", "-F", "--exit_on_error=on", "postgres");
        Files.writeString(
                folder.data().resolve("pg_hba.conf"), "host all,replication all " + HOST + "/32 scram-sha-256\n");
        configure(DEFAULTS);
        configure(settings);
    }

    void configure(Map<String, String> settings) throws IOException {
        List<String> lines = settings.entrySet().stream()
                .map(setting -> setting.getKey() + " = '"
                        + setting.getValue().replace("\\", "\\\\").replace("'", "''") + "'")
                .toList();
        Files.write(folder.data().resolve("postgresql.conf"), lines, StandardOpenOption.APPEND);
    }

    /** Tries several ports, since another program can take one between the check and the bind. */
    synchronized void listenOnFreePort() throws IOException {
        for (int tries = 0; tries < PORT_TRIES; tries++) {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.ofLiteral(HOST))) {
                port = free.getLocalPort();
            }
            if (listen()) {
                return;
            }
        }
        throw programs.failure();
    }

    ProcessBuilder serverCommand() {
        // Arguments outrank every configuration file.
        return programs.command(
                "postgres",
                "--port=" + port,
                "--listen_addresses=" + HOST,
                "--unix_socket_directories=",
                "--hba_file=" + folder.data().resolve("pg_hba.conf"));
    }

    boolean listen() throws IOException {
        Process started = serverCommand().start();
        postmaster = started;
        folder.watch(started);
        long began = System.nanoTime();
        while (started.isAlive() && System.nanoTime() - began < START_LIMIT.toNanos()) {
            if (isReady()) {
                return true;
            }
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
        stop("immediate");
        return false;
    }

    private boolean isReady() throws IOException {
        try {
            return Files.readAllLines(folder.data().resolve("postmaster.pid"), StandardCharsets.ISO_8859_1).stream()
                    .anyMatch(line -> line.strip().equals("ready"));
        } catch (NoSuchFileException notYet) {
            return false;
        }
    }

    void stop(String mode) throws IOException {
        Process running = postmaster;
        if (running == null) {
            return;
        }
        if (running.isAlive()) {
            Process control = programs.command("pg_ctl", "stop", "--no-wait", "--silent", "--mode=" + mode)
                    .start();
            if (control.onExit().join().exitValue() != 0) {
                running.destroyForcibly();
            }
            running.onExit().join();
        }
        postmaster = null;
        folder.watch(null);
    }

    @Override
    public synchronized void close() {
        if (!OPEN.contains(this)) {
            return;
        }
        try (folder) {
            stop("immediate");
        } catch (IOException programsGone) {
            // pg_ctl could not be run, so the folder's watchdog has stopped the server instead.
            postmaster = null;
        } finally {
            OPEN.remove(this);
        }
    }
}
