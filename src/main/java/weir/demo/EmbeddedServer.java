package weir.demo;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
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
public final class EmbeddedServer implements AutoCloseable {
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

    private final AppFolders home;
    private final Path bin;
    private final String password;
    private final ServerFolder folder;
    private final PostgresPrograms programs;
    private volatile int port;
    private boolean standby;
    private @Nullable Process postmaster;

    private EmbeddedServer(AppFolders home, Path bin, String password) throws IOException {
        this.home = home;
        this.bin = bin.toAbsolutePath();
        this.password = password;
        this.folder = new ServerFolder(home);
        this.programs = new PostgresPrograms(this.bin, folder);
    }

    /**
     * Starts a new, empty server.
     *
     * @param bin holds {@code initdb}, {@code postgres} and {@code pg_ctl}; see {@link PostgresBinaries}
     * @param settings for {@code postgresql.conf}; they cannot change where the server listens or whom it lets in
     */
    public static EmbeddedServer start(AppFolders home, Path bin, Map<String, String> settings) {
        if (!Files.exists(bin.resolve(SystemUtils.IS_OS_WINDOWS ? "initdb.exe" : "initdb"))) {
            throw new DatabaseException(
                    Kind.OTHER, bin + " holds no initdb. If that folder is in Weir's cache, delete the cache.");
        }
        return start(home, bin, RandomPassword.random(), server -> server.initialise(settings));
    }

    private static EmbeddedServer start(AppFolders home, Path bin, String password, IOConsumer<EmbeddedServer> fill) {
        EmbeddedServer server = null;
        boolean started = false;
        try {
            server = new EmbeddedServer(home, bin, password);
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

    /** Starts a streaming standby with the same roles and passwords. This server is down while it is copied. */
    public synchronized EmbeddedServer startStandby() {
        return start(home, bin, password, copy -> {
            stop();
            try (Stream<Path> files = Files.walk(dataFolder())) {
                IOConsumer.forEach(
                        files,
                        file -> Files.copy(
                                file,
                                copy.dataFolder().resolve(dataFolder().relativize(file)),
                                StandardCopyOption.COPY_ATTRIBUTES));
            } finally {
                resume();
            }
            Files.createFile(copy.dataFolder().resolve("standby.signal"));
            copy.configure(Map.of("primary_conninfo", superuser().toString()));
            copy.standby = true;
        });
    }

    public Source superuser() {
        return new Source(Map.of(
                "host", HOST,
                "port", String.valueOf(port),
                "user", SUPERUSER,
                "dbname", "postgres",
                "password", password));
    }

    public Path dataFolder() {
        return folder.data();
    }

    /** Shuts down cleanly and keeps the data, for {@link #resume}. */
    public synchronized void stop() {
        try {
            stop("fast");
        } catch (IOException failure) {
            throw ServerFolder.unwritable(home, failure);
        }
    }

    /** Starts again on the same port. */
    public synchronized void resume() {
        try {
            if (postmaster == null && !listen()) {
                throw programs.failure();
            }
        } catch (IOException failure) {
            throw ServerFolder.unwritable(home, failure);
        }
    }

    private synchronized void initialise(Map<String, String> settings) throws IOException {
        String locale = SystemUtils.IS_OS_LINUX ? "C.UTF-8" : "C";
        programs.run("", "initdb", "-U", SUPERUSER, "--auth=reject", "-E", "UTF8", "--locale=" + locale, "--no-sync");
        // Single-user mode listens nowhere. Before version 14, initdb's own --pwfile cuts a verifier short.
        String setPassword = "ALTER ROLE " + SUPERUSER + " PASSWORD " + Sql.literal(RandomPassword.verifier(password));
        programs.run(setPassword, "postgres", "--single", "-F", "--exit_on_error=on", "postgres");
        Files.writeString(
                dataFolder().resolve("pg_hba.conf"), "host all,replication all " + HOST + "/32 scram-sha-256\n");
        configure(DEFAULTS);
        configure(settings);
    }

    private void configure(Map<String, String> settings) throws IOException {
        List<String> lines = settings.entrySet().stream()
                .map(setting -> setting.getKey() + " = '"
                        + setting.getValue().replace("\\", "\\\\").replace("'", "''") + "'")
                .toList();
        Files.write(dataFolder().resolve("postgresql.conf"), lines, StandardOpenOption.APPEND);
    }

    /** Tries several ports, since another program can take one between the check and the bind. */
    private synchronized void listenOnFreePort() throws IOException {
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

    private boolean listen() throws IOException {
        // Arguments outrank every configuration file.
        ProcessBuilder command = programs.command(
                "postgres",
                "--port=" + port,
                "--listen_addresses=" + HOST,
                "--unix_socket_directories=",
                "--hba_file=" + dataFolder().resolve("pg_hba.conf"));
        if (standby) {
            command.environment().put("PGPASSWORD", password);
        }
        Process started = command.start();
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
            return Files.readAllLines(dataFolder().resolve("postmaster.pid"), StandardCharsets.ISO_8859_1).stream()
                    .anyMatch(line -> line.strip().equals("ready"));
        } catch (NoSuchFileException notYet) {
            return false;
        }
    }

    private void stop(String mode) throws IOException {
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
