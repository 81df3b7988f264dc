package weir.db.libpq;

import java.nio.file.InvalidPathException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.model.UsageException;

/**
 * Collects the settings of one connection string or service, and validates each as it is set. No message quotes a
 * value, since any of them may be part of a password.
 */
public final class SourceSettings {
    private static final Map<String, Keyword> ALIASES = Map.of(
            "server",
            Keyword.HOST,
            "socketdir",
            Keyword.HOST,
            "database",
            Keyword.DBNAME,
            "username",
            Keyword.USER,
            "userid",
            Keyword.USER,
            "uid",
            Keyword.USER,
            "pwd",
            Keyword.PASSWORD,
            "timeout",
            Keyword.CONNECT_TIMEOUT,
            "targetservertype",
            Keyword.TARGET_SESSION_ATTRS,
            "rootcertificate",
            Keyword.SSLROOTCERT);
    /** What other drivers call some of libpq's values. */
    private static final Map<String, String> VALUE_ALIASES = Map.of(
            "noverify", "require",
            "master", "primary",
            "secondary", "standby",
            "slave", "standby",
            "prefersecondary", "prefer-standby",
            "preferslave", "prefer-standby");
    /**
     * Tuning for an application's own connections. It is safe to ignore, since none of it affects the address or
     * security.
     */
    private static final Pattern IGNORED = Pattern.compile("(fallback)?applicationname|clientencoding|keepalive\\w*"
            + "|tcpusertimeout|tcpkeepalive|(current)?schema|searchpath|pgbouncer|\\w*pool\\w*|connectionlimit|supa"
            + "|preparethreshold|(socket|login|command|statement)timeout|stringtype|rewritebatchedinserts|readonly\\w*"
            + "|sslcompression|krbsrvname|gsslib|gssdelegation|includeerrordetail|timezone|charset"
            + "|defaultqueryexecmode|(statement|description)cache\\w+|queue(target|interval)|hostrecheckseconds");

    private static final String AUTH_METHOD = "(password|md5|gss|sspi|scram-sha-256|none)";

    private final Map<Keyword, String> values = new EnumMap<>(Keyword.class);
    private final LibpqEnvironment environment;

    SourceSettings(LibpqEnvironment environment) {
        this.environment = environment;
    }

    static boolean knows(String name) {
        String normalised = Keyword.normalise(name);
        return keyword(name).isPresent()
                || normalised.matches("(require)?ssl")
                || IGNORED.matcher(normalised).matches();
    }

    private static Optional<Keyword> keyword(String name) {
        return Keyword.find(name).or(() -> Optional.ofNullable(ALIASES.get(Keyword.normalise(name))));
    }

    public Optional<String> get(Keyword keyword) {
        return Optional.ofNullable(values.get(keyword)).filter(value -> !value.isEmpty());
    }

    void set(String name, String value) {
        if (!knows(name)) {
            // Ignoring it could connect less safely than asked. The name is quoted only if it cannot be part of a
            // password.
            throw new UsageException("Weir does not support "
                    + (name.matches("[a-z_]{4,30}") && !values.containsKey(Keyword.PASSWORD)
                            ? "the connection setting \"" + name + "\""
                            : "one of the connection settings")
                    + ". Check its spelling against libpq's, or leave it out.");
        }
        keyword(name).ifPresent(keyword -> set(keyword, value));
        if (Keyword.normalise(name).matches("(require)?ssl")
                && !value.matches("(?i)false|0|off|no")
                && !values.containsKey(Keyword.SSLMODE)) {
            // What the JDBC driver means by ssl=true, which is stricter than what libpq does.
            String strictest = name.equalsIgnoreCase("ssl") ? "verify-full" : "require";
            set(Keyword.SSLMODE, value.matches("(?i)|true|1|on|yes") ? strictest : value);
        }
    }

    /** As in libpq, empty text stands for the default and still outranks a variable. */
    void set(Keyword keyword, String value) {
        if (value.indexOf('\0') >= 0) {
            throw new UsageException(keyword + " holds a NUL character.");
        }
        if (!value.isEmpty()) {
            values.put(keyword, Keyword.SECRETS.contains(keyword) ? value : checked(keyword, value));
        } else if (keyword.choices().isEmpty()) {
            values.put(keyword, value);
        }
    }

    /** Copies the settings that this one lacks. */
    void fallBackOn(SourceSettings other) {
        other.values.forEach(values::putIfAbsent);
    }

    void fallBackOnVariables() {
        for (Keyword keyword : Keyword.values()) {
            try {
                if (!values.containsKey(keyword)) {
                    environment.get(keyword.variable()).ifPresent(value -> set(keyword, value));
                }
            } catch (UsageException wrong) {
                throw new UsageException("The variable " + keyword.variable() + " is wrong. " + wrong.getMessage());
            }
        }
        if (environment.get("PGREQUIRESSL").filter("1"::equals).isPresent()) {
            values.putIfAbsent(Keyword.SSLMODE, "require");
        }
    }

    public Source source() {
        return new Source(values.entrySet().stream()
                .filter(setting -> !setting.getValue().isEmpty())
                .collect(Collectors.toMap(setting -> setting.getKey().toString(), Map.Entry::getValue)));
    }

    private String checked(Keyword keyword, String value) {
        if (keyword == Keyword.LOAD_BALANCE_HOSTS && value.matches("(?i)true|false")) {
            return value.equalsIgnoreCase("true") ? "random" : "disable";
        }
        if (!keyword.choices().isEmpty()) {
            return choice(keyword, value);
        }
        if (Keyword.FILES.contains(keyword)) {
            return file(keyword, value);
        }
        String compact = value.strip().replaceAll("\\s*,\\s*", ",");
        return switch (keyword) {
            case HOST, HOSTADDR ->
                Stream.of(compact.split(",", -1))
                        .map(host -> keyword == Keyword.HOST && host.startsWith("/") ? socketFolder(host) : host(host))
                        .collect(Collectors.joining(","));
            case PORT -> ports(compact);
            case CONNECT_TIMEOUT ->
                requireMatch(compact, "-?\\d{1,4}", "connect_timeout must be a whole number of seconds.");
            case REQUIRE_AUTH ->
                requireMatch(
                        compact,
                        "%1$s(,%1$s){0,5}|!%1$s(,!%1$s){0,4}".formatted(AUTH_METHOD),
                        "require_auth must list some of password, md5, gss, sspi, scram-sha-256 and none, either"
                                + " all with a ! in front or all without.");
            // Messages quote these values, so an address pasted into one would reveal its password.
            default ->
                requireMatch(value, "(?is)(?!.*(://|password\\s*=)).*", keyword + " holds part of another address.");
        };
    }

    private static String choice(Keyword keyword, String value) {
        String meant = Keyword.normalise(VALUE_ALIASES.getOrDefault(Keyword.normalise(value), value));
        return keyword.choices().stream()
                .filter(choice -> Keyword.normalise(choice).equals(meant))
                .findFirst()
                .orElseThrow(() ->
                        new UsageException(keyword + " must be one of " + String.join(", ", keyword.choices()) + "."));
    }

    private String file(Keyword keyword, String value) {
        if (keyword == Keyword.SSLROOTCERT && value.strip().equalsIgnoreCase("system")) {
            return "system";
        }
        try {
            return environment
                    .path(requireMatch(
                            value, "(?s)(?!.*-----BEGIN).*", keyword + " takes a file's path, not its text."))
                    .toString();
        } catch (InvalidPathException impossible) {
            throw new UsageException(keyword + " is not a path that a file can have here.");
        }
    }

    private static String socketFolder(String value) {
        requireMatch(value, "[^=\\p{Cntrl}]+", "The socket's folder holds part of another setting.");
        return requireMatch(
                value, "(?!.*/\\.s\\.PGSQL\\.\\d+$).*", "Give the socket's folder as the host, not its file.");
    }

    private static String host(String value) {
        requireMatch(value, "(?s)(?!@).*", "Weir cannot use an abstract Unix socket. Give a socket's folder instead.");
        requireMatch(value, "(?s)(?![^:]*:\\d*$).*", "The host holds a port. Give the port separately.");
        return requireMatch(
                value.replaceAll("[\\[\\]]", ""),
                "[\\p{L}\\w.:%-]*",
                "The host name holds a character that no host name can. Check it for spaces, quotes and comments.");
    }

    private static String ports(String value) {
        for (String port : value.split(",", -1)) {
            if (!port.isEmpty() && (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > 65_535)) {
                throw new UsageException("The port must be a number from 1 to 65535. In a URL, a password comes"
                        + " before an @, as in postgres://user:password@host:5432/database.");
            }
        }
        return value;
    }

    private static String requireMatch(String value, String pattern, String message) {
        UsageException.throwIf(!value.matches(pattern), message);
        return value;
    }
}
