package weir.connect;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in, as libpq keywords. Its text form never holds a password. */
public record Source(Map<String, String> settings) {
    static final String PASSWORD = "password";

    public Source {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    /**
     * Reads a {@code postgres://} URI, a JDBC URL or a libpq {@code key=value} string. What it leaves out comes from
     * the PG* variables, as in psql.
     */
    public static Source parse(String text) {
        return SourceParser.parse(text, System.getenv());
    }

    public String host() {
        return settings.getOrDefault("host", "localhost");
    }

    public String port() {
        return settings.getOrDefault("port", "5432");
    }

    public String user() {
        return settings.getOrDefault("user", System.getProperty("user.name"));
    }

    public String database() {
        return settings.getOrDefault("dbname", user());
    }

    public @Nullable String password() {
        return settings.get(PASSWORD);
    }

    /** A copy with one libpq keyword set, or removed if the value is empty. */
    public Source with(String keyword, String value) {
        Map<String, String> changed = new TreeMap<>(settings);
        if (value.isEmpty()) {
            changed.remove(keyword);
        } else {
            changed.put(keyword, value);
        }
        return new Source(changed);
    }

    public String address() {
        return (host().contains(":") ? "[" + host() + "]" : host()) + ":" + port();
    }

    /** Such as {@code support@db.example:5432/parsing}. */
    public String describe() {
        return user() + "@" + address() + "/" + database();
    }

    /** A libpq string that {@link #parse} reads back, less the passwords. */
    @Override
    public String toString() {
        return settings.entrySet().stream()
                .filter(setting -> !setting.getKey().endsWith(PASSWORD))
                .map(setting -> setting.getKey() + "=" + quoted(setting.getValue()))
                .collect(Collectors.joining(" "));
    }

    private static String quoted(String value) {
        return value.matches("[^\\s'\\\\]+")
                ? value
                : "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
