package weir.connect;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.queue.UsageException;

/** Turns what people paste into a {@link Source}. No message quotes a value: any of them may be part of a password. */
final class SourceParser {
    private static final int LONGEST = 8192;
    private static final Pattern SCHEME =
            Pattern.compile("(jdbc:)?postgres(?:ql)?(?:\\+\\w+)?://", Pattern.CASE_INSENSITIVE);
    private static final Pattern QUERY = Pattern.compile("\\?(?=\\w+=|$)");
    private static final Pattern HOST = Pattern.compile("(?:\\[([^]]+)]|([^:\\[\\]]*))(?::(.*))?");
    private static final Pattern PAIR = Pattern.compile(
            "\\G\\s*(\\w+)\\s*=\\s*(?:'((?:[^'\\\\]|\\\\.)*+)'|((?:[^\\s'\\\\]|\\\\.)(?:[^\\s\\\\]|\\\\.)*+|$))");
    /** What surrounds a URL that was copied from an env file or a provider's console. */
    private static final Pattern WRAPPING = Pattern.compile(
            "(?:psql\\s+|(?:export\\s+)?\\w*(?:URL|URI|DSN)\\s*=\\s*)?([\"'`]?)(.*)\\1", Pattern.DOTALL);

    private static final Map<String, String> ALIASES = Map.of(
            "database", "dbname",
            "username", "user",
            "applicationname", "application_name",
            "connecttimeout", "connect_timeout",
            "channelbinding", "channel_binding");
    /** Tuning for an application's own connections. Weir sets its own, and none of these says where or how safely. */
    private static final Pattern IGNORED = Pattern.compile(
            "application_name|fallback_application_name|client_encoding"
                    + "|keepalives\\w*|tcp_user_timeout|tcpkeepalive|options|currentschema|schema|search_path|pgbouncer|pool\\w*"
                    + "|connection_limit|preparethreshold|sockettimeout|logintimeout|stringtype|rewritebatchedinserts|readonly\\w*");

    private static final Set<String> SSL_MODES =
            Set.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");
    private static final Map<String, String> VARIABLES = Map.of(
            "host", "PGHOST",
            "port", "PGPORT",
            "user", "PGUSER",
            "dbname", "PGDATABASE",
            "password", "PGPASSWORD",
            "sslmode", "PGSSLMODE",
            "sslrootcert", "PGSSLROOTCERT",
            "sslcert", "PGSSLCERT",
            "sslkey", "PGSSLKEY",
            "channel_binding", "PGCHANNELBINDING");

    private final Map<String, String> settings = new HashMap<>();

    private SourceParser() {}

    static Source parse(String pasted, Map<String, String> environment) {
        if (pasted.length() > LONGEST) {
            throw new UsageException("The connection string is longer than " + LONGEST + " characters.");
        }
        String text = pasted.replaceAll("^[\\s\\h\\uFEFF]+|[\\s\\h]+$", "");
        Matcher wrapping = WRAPPING.matcher(text);
        text = wrapping.matches() ? wrapping.group(2) : text;
        SourceParser parser = new SourceParser();
        Matcher scheme = SCHEME.matcher(text);
        if (scheme.lookingAt()) {
            parser.readUri(text.substring(scheme.end()), scheme.group(1) != null);
        } else {
            parser.readPairs(text);
        }
        VARIABLES.forEach((keyword, variable) -> {
            if (!parser.settings.containsKey(keyword)) {
                parser.set(keyword, environment.getOrDefault(variable, ""));
            }
        });
        return parser.checked();
    }

    private void readUri(String text, boolean jdbc) {
        Matcher query = QUERY.matcher(text);
        boolean hasQuery = query.find();
        String location = hasQuery ? text.substring(0, query.start()) : text;
        // The last @, since people paste passwords that hold @, / and # without escaping them.
        int at = location.lastIndexOf('@');
        if (at >= 0) {
            String[] login = location.substring(0, at).split(":", 2);
            set("user", decode(login[0], false));
            set(Source.PASSWORD, login.length == 2 ? decode(login[1], false) : "");
        }
        String[] place = location.substring(at + 1).split("/", 2);
        readHosts(place[0]);
        set("dbname", place.length == 2 ? decode(place[1].replaceAll("/$", ""), jdbc) : "");
        if (hasQuery) {
            for (String parameter : text.substring(query.end()).split("&", -1)) {
                String[] pair = parameter.split("=", 2);
                if (pair.length == 2) {
                    set(pair[0], decode(pair[1], jdbc));
                } else if (!parameter.isEmpty()) {
                    throw new UsageException("A parameter of the URL has no value. Write & in a password as %26.");
                }
            }
        }
    }

    private void readHosts(String text) {
        List<String> hosts = new ArrayList<>();
        List<String> ports = new ArrayList<>();
        for (String each : text.split(",", -1)) {
            Matcher host = HOST.matcher(each);
            if (!host.matches()) {
                throw new UsageException("The host in the URL is malformed. Put an IPv6 address in [brackets].");
            }
            hosts.add(decode(host.group(1) != null ? host.group(1) : host.group(2), false));
            ports.add(host.group(3) == null ? "" : host.group(3));
        }
        set("host", String.join(",", hosts));
        set(
                "port",
                ports.size() == 1
                        ? ports.getFirst()
                        : String.join(
                                ",",
                                ports.stream()
                                        .map(port -> port.isEmpty() ? "5432" : port)
                                        .toList()));
    }

    private void readPairs(String text) {
        Matcher pair = PAIR.matcher(text);
        int end = 0;
        while (pair.find()) {
            String value = pair.group(2) != null ? pair.group(2) : pair.group(3);
            set(pair.group(1), value.replaceAll("\\\\(.)", "$1"));
            end = pair.end();
        }
        if (end == 0 || end < text.length()) {
            throw new UsageException("That is not a PostgreSQL address. Give a URL such as"
                    + " postgres://user@host:5432/database, a JDBC URL, or key=value pairs such as"
                    + " \"host=db dbname=jobs user=weir\", with 'quotes' around a value that holds a space.");
        }
    }

    private void set(String name, String value) {
        String lower = name.toLowerCase(Locale.ROOT);
        String keyword = ALIASES.getOrDefault(lower, lower);
        if (value.isEmpty() || IGNORED.matcher(keyword).matches()) {
            return;
        }
        if (keyword.equals("ssl")) {
            if (!value.equalsIgnoreCase("false")) {
                // What the JDBC driver means by it, and stricter than what libpq does.
                settings.putIfAbsent("sslmode", "verify-full");
            }
        } else if (DriverSettings.knows(keyword)) {
            settings.put(keyword, keyword.equals("sslmode") ? value.toLowerCase(Locale.ROOT) : value);
        } else {
            // Ignoring it could connect less safely than asked. Only a lower-case word is safe to repeat.
            throw new UsageException("Weir does not support "
                    + (name.matches("[a-z_]{4,30}")
                            ? "the connection setting \"" + name + "\""
                            : "one of the connection settings")
                    + ". It takes " + DriverSettings.keywords() + ".");
        }
    }

    private Source checked() {
        Source source = new Source(settings);
        for (String port : source.port().split(",", -1)) {
            if (!port.matches("\\d{1,5}") || Integer.parseInt(port) < 1 || Integer.parseInt(port) > 65_535) {
                throw new UsageException("The port must be a number from 1 to 65535. In a URL, a password comes"
                        + " before an @, as in postgres://user:password@host:5432/database.");
            }
        }
        if (source.host().startsWith("/")) {
            throw new UsageException("Weir connects over TCP, not through a Unix socket. Use localhost as the host.");
        }
        if (!source.host().matches("[\\p{L}\\w.:%,-]+")) {
            throw new UsageException("The host name holds a character that no host name can. Check it for spaces.");
        }
        if (!SSL_MODES.contains(settings.getOrDefault("sslmode", "prefer"))) {
            throw new UsageException("sslmode must be disable, allow, prefer, require, verify-ca or verify-full.");
        }
        if (!settings.getOrDefault("connect_timeout", "0").matches("\\d{1,4}")) {
            throw new UsageException("connect_timeout must be a whole number of seconds.");
        }
        return source;
    }

    /** A plus sign is a space only in a JDBC URL. */
    private static String decode(String text, boolean jdbc) {
        try {
            return URLDecoder.decode(jdbc ? text : text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw new UsageException("The URL holds a % that starts no escape. Write a percent sign as %25.");
        }
    }
}
