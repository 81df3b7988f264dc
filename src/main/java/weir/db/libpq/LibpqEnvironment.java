package weir.db.libpq;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.SystemUtils;
import weir.model.UsageException;
import weir.store.AtomicFile;

/** The environment variables, and the default locations of libpq's files. */
public final class LibpqEnvironment {
    private static final long MAX_BYTES = 4 << 20;

    private final Map<String, String> variables;

    private final String socketFolder;

    LibpqEnvironment(Map<String, String> variables) {
        this(variables, SystemUtils.IS_OS_MAC ? "/tmp" : "/var/run/postgresql");
    }

    LibpqEnvironment(Map<String, String> variables, String socketFolder) {
        this.variables = variables;
        this.socketFolder = socketFolder;
    }

    public static LibpqEnvironment current() {
        return new LibpqEnvironment(System.getenv());
    }

    public Optional<String> get(String variable) {
        return Optional.ofNullable(variables.get(variable)).filter(value -> !value.isEmpty());
    }

    public LibpqEnvironment without(List<Keyword> keywords) {
        Map<String, String> others = new HashMap<>(variables);
        keywords.forEach(keyword -> others.remove(keyword.variable()));
        return new LibpqEnvironment(others, socketFolder);
    }

    /** Where this system's psql looks for a socket when it is given no host. */
    public String socketFolder() {
        return socketFolder;
    }

    /** Makes a typed path absolute and expands a leading tilde, which no shell does inside a URL. */
    Path path(String typed) {
        return typed.startsWith("~/")
                ? home().resolve(typed.substring(2))
                : Path.of(typed).toAbsolutePath();
    }

    Path passwordFile() {
        return userFile(".pgpass", "pgpass.conf");
    }

    Path serviceFile() {
        return userFile(".pg_service.conf", ".pg_service.conf");
    }

    public Path tlsFile(String name) {
        return userFile(".postgresql/" + name, name);
    }

    private Path userFile(String onUnix, String onWindows) {
        return System.getProperty("os.name").startsWith("Windows")
                ? Path.of(get("APPDATA").orElse(""), "postgresql", onWindows)
                : home().resolve(onUnix);
    }

    private Path home() {
        return Path.of(get("HOME").orElse(System.getProperty("user.home")));
    }

    /** The lines of one of libpq's text files. */
    static List<String> lines(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new UsageException(file + " is larger than 4 MB, the most that Weir reads of such a file.");
            }
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    .replaceFirst("^\uFEFF", "")
                    .lines()
                    .toList();
        } catch (IOException unreadable) {
            throw new UsageException("Cannot read " + file + ": " + AtomicFile.reason(unreadable) + ".");
        }
    }
}
