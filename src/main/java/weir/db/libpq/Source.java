package weir.db.libpq;

import static weir.model.UsageException.throwIf;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in, as libpq keywords. Its text form holds no password and no command. */
public record Source(Map<String, String> settings, Access access) {
    public Source {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    public Source(Map<String, String> settings) {
        this(settings, Access.DIRECT);
    }

    /**
     * Reads a {@code postgres://} URI, a JDBC URL or a libpq {@code key=value} string. What it leaves out comes from
     * its service and the PG* variables, as in psql.
     */
    public static Source parse(String text) {
        return SourceParser.parse(text, LibpqEnvironment.current());
    }

    public Optional<String> get(Keyword keyword) {
        return Optional.ofNullable(settings.get(keyword.toString()));
    }

    public boolean says(Keyword keyword, String value) {
        return value.equals(settings.get(keyword.toString()));
    }

    public String host() {
        return get(Keyword.HOST).or(() -> get(Keyword.HOSTADDR)).orElse("localhost");
    }

    public String port() {
        return get(Keyword.PORT).orElse("5432");
    }

    /** Whether this one host is the folder of a Unix socket. As in libpq, hostaddr outranks it. */
    public boolean isSocket() {
        return host().startsWith("/") && get(Keyword.HOSTADDR).isEmpty();
    }

    public Path socketFile() {
        return Path.of(host(), ".s.PGSQL." + port());
    }

    public boolean namesNoHost() {
        return get(Keyword.HOST).isEmpty() && get(Keyword.HOSTADDR).isEmpty();
    }

    public String user() {
        return get(Keyword.USER).orElse(System.getProperty("user.name"));
    }

    public String database() {
        return get(Keyword.DBNAME).orElse(user());
    }

    public @Nullable String password() {
        return get(Keyword.PASSWORD).orElse(null);
    }

    public String sslMode() {
        return get(Keyword.SSLMODE).orElse(says(Keyword.SSLROOTCERT, "system") ? "verify-full" : "prefer");
    }

    public boolean requiresTls() {
        return !List.of("disable", "allow", "prefer").contains(sslMode());
    }

    /** A copy with one libpq keyword set, or removed if the value is empty. */
    public Source with(String keyword, String value) {
        Map<String, String> changed = new TreeMap<>(settings);
        if (value.isEmpty()) {
            changed.remove(keyword);
        } else {
            changed.put(keyword, value);
        }
        return new Source(changed, access);
    }

    public Source with(Keyword keyword, String value) {
        return with(keyword.toString(), value);
    }

    public Source with(Access other) {
        return new Source(settings, other);
    }

    /** A copy with the other's password and key passphrase, where it has them. */
    public Source withSecretsOf(Source other) {
        Map<String, String> changed = new TreeMap<>(settings);
        Keyword.SECRETS.forEach(secret -> other.get(secret).ifPresent(value -> changed.put(secret.toString(), value)));
        return new Source(changed, access);
    }

    /** One source for each of the hosts that this one lists. */
    public List<Source> hosts() {
        return IntStream.range(0, host().split(",", -1).length)
                .mapToObj(i ->
                        keepOne(Keyword.HOST, i).keepOne(Keyword.HOSTADDR, i).keepOne(Keyword.PORT, i))
                .toList();
    }

    private Source keepOne(Keyword keyword, int index) {
        String[] values = get(keyword).orElse("").split(",", -1);
        return with(keyword, values[index % values.length]);
    }

    /** Refuses settings that contradict each other, or that ask for safety which Weir cannot give. */
    public Source checked() {
        int hosts = hosts().size();
        int ports = port().split(",", -1).length;
        throwIf(ports != 1 && ports != hosts, "Give one port for all hosts, or one for each.");
        throwIf(
                get(Keyword.HOSTADDR).orElse(host()).split(",", -1).length != hosts,
                "Give one hostaddr for each host.");
        throwIf(
                sslMode().equals("verify-full")
                        && get(Keyword.HOST).isEmpty()
                        && get(Keyword.HOSTADDR).isPresent(),
                "sslmode=verify-full checks the server's name, so give host as well as hostaddr.");
        throwIf(
                says(Keyword.SSLROOTCERT, "system") && !sslMode().equals("verify-full"),
                "sslrootcert=system needs sslmode=verify-full, since anyone can get a certificate from a public"
                        + " authority.");
        throwIf(
                says(Keyword.SSLNEGOTIATION, "direct") && !requiresTls(),
                "sslnegotiation=direct needs sslmode=require or stricter.");
        throwIf(
                says(Keyword.SSL_MIN_PROTOCOL_VERSION, "TLSv1.3") && says(Keyword.SSL_MAX_PROTOCOL_VERSION, "TLSv1.2"),
                "ssl_min_protocol_version is above ssl_max_protocol_version.");
        throwIf(
                says(Keyword.GSSENCMODE, "require"),
                "Weir cannot encrypt with GSSAPI, which gssencmode=require asks for. Use sslmode=verify-full instead.");
        throwIf(
                access.ssh() != null && hosts().stream().anyMatch(Source::isSocket),
                "An SSH tunnel cannot end at a Unix socket. Use localhost for a server on the SSH host.");
        return this;
    }

    /** Such as {@code db:5432 via bastion}. Behind two SSH hosts, one name may stand for two servers. */
    public String address() {
        return hosts().stream()
                .map(one -> bracketed(one.host()) + ":" + one.port())
                .collect(Collectors.joining(",", "", access.via()));
    }

    public static String bracketed(String host) {
        return host.contains(":") ? "[" + host + "]" : host;
    }

    /** Such as {@code support@db.example:5432/parsing}. */
    public String describe() {
        return user() + "@" + address() + "/" + database();
    }

    /** A libpq string that {@link #parse} reads back, less the passwords. */
    @Override
    public String toString() {
        return settings.entrySet().stream()
                .filter(setting -> !setting.getKey().endsWith("password"))
                .map(setting -> setting.getKey() + "=" + quoted(setting.getValue()))
                .collect(Collectors.joining(" "));
    }

    private static String quoted(String value) {
        return value.matches("[^\\s\\h'\"\\\\]+") && !value.contains(";")
                ? value
                : "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    /** Whether a text is a connection string, and so not a saved connection's name. */
    public static boolean isAddress(String text) {
        return text.contains("://") || text.contains("=") || text.strip().startsWith("psql -");
    }
}
