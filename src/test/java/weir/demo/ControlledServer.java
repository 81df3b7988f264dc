package weir.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import weir.store.AppFolders;

/** The demo's server, which a test can also stop, start again and copy. */
public final class ControlledServer extends EmbeddedServer {
    private final AppFolders home;
    private boolean standby;
    private boolean stopped;
    private String socketFolder = "";

    private ControlledServer(AppFolders home, Path bin, String password) throws IOException {
        super(home, bin, password);
        this.home = home;
    }

    public static ControlledServer start(AppFolders home, Path bin, Map<String, String> settings) {
        return start(
                home,
                () -> new ControlledServer(home, bin, RandomPassword.random()),
                server -> server.initialise(bin, settings));
    }

    /** Starts a streaming standby with the same roles and passwords. This server is down while it is copied. */
    public synchronized ControlledServer startStandby() {
        return start(
                home,
                () -> new ControlledServer(home, programs.bin(), superuser().password()),
                copy -> {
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

    @Override
    ProcessBuilder serverCommand() {
        ProcessBuilder command = super.serverCommand();
        command.command().add("--unix_socket_directories=" + socketFolder);
        if (standby) {
            command.environment().put("PGPASSWORD", superuser().password());
        }
        return command;
    }

    public synchronized void restartWithSocketIn(Path sockets) {
        stop();
        socketFolder = sockets.toString();
        resume();
    }

    public Path dataFolder() {
        return folder.data();
    }

    /** Shuts down cleanly and keeps the data, for {@link #resume}. */
    public synchronized void stop() {
        try {
            stop("fast");
            stopped = true;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Starts again on the same port. */
    public synchronized void resume() {
        try {
            if (stopped && !listen()) {
                throw programs.failure();
            }
            stopped = false;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
