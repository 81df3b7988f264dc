package weir.demo;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.store.AppFolders;
import weir.store.AtomicFile;

/**
 * A private folder for one embedded server. A watchdog shell stops the server and deletes the folder when this JVM
 * ends, even if it is killed.
 */
final class ServerFolder implements AutoCloseable {
    static final String PARENT = "servers";
    private static final Pattern NAME = Pattern.compile("jvm(\\d{1,18})-\\d+");

    private final Path path;
    /** Windows has no shell to run it; there, a killed JVM's folder waits for the next start. */
    private final @Nullable Process watchdog;

    ServerFolder(AppFolders home) throws IOException {
        path = create(home.cache().toAbsolutePath().resolve(PARENT));
        String script = IOUtils.resourceToString("/weir/demo/watchdog.sh", StandardCharsets.UTF_8);
        watchdog = SystemUtils.IS_OS_WINDOWS
                ? null
                : new ProcessBuilder("/bin/sh", "-c", script, "weir-watchdog", path.toString())
                        .redirectOutput(Redirect.DISCARD)
                        .redirectError(Redirect.DISCARD)
                        .start();
    }

    /** Makes a folder that only this user can enter, and removes those that a power cut left. */
    static Path create(Path parent) throws IOException {
        try (DirectoryStream<Path> others = Files.newDirectoryStream(Files.createDirectories(parent))) {
            for (Path other : others) {
                Matcher name = NAME.matcher(other.getFileName().toString());
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    FileUtils.deleteQuietly(other.toFile());
                }
            }
        }
        return Files.createTempDirectory(parent, "jvm" + ProcessHandle.current().pid() + "-");
    }

    static DatabaseException unwritable(AppFolders home, IOException failure) {
        return new DatabaseException(
                Kind.OTHER,
                "PostgreSQL cannot be set up in " + home.cache() + " (" + AtomicFile.reason(failure)
                        + "). Set WEIR_HOME to a folder with free space where you may write and run programs.",
                failure);
    }

    Path data() {
        return path.resolve("data");
    }

    Path log() {
        return path.resolve("log");
    }

    /** Tells the watchdog which process to stop if this JVM dies; null for none. */
    void watch(@Nullable Process process) throws IOException {
        if (watchdog != null && watchdog.isAlive()) {
            OutputStream pipe = watchdog.getOutputStream();
            pipe.write(((process == null ? "" : process.pid()) + "\n").getBytes(StandardCharsets.UTF_8));
            pipe.flush();
        }
    }

    @Override
    public void close() {
        if (watchdog != null) {
            IOUtils.closeQuietly(watchdog.getOutputStream());
            watchdog.onExit().join();
        }
        FileUtils.deleteQuietly(path.toFile());
    }
}
