package weir.db.libpq;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import weir.model.UsageException;

/**
 * Parses a URL, a key=value or .NET string, or a psql command into a {@link Source}. No message quotes a value, since
 * any of them may be part of a password.
 */
public final class SourceParser {
    private static final int MAX_LENGTH = 8192;
    private static final Pattern SCHEME =
            Pattern.compile("(jdbc:)?(?:postgres(?:ql)?|postgis|pgsql|ecto)(?:\\+\\w+)?://", Pattern.CASE_INSENSITIVE);
    private static final Pattern QUERY = Pattern.compile("\\?(?=(\\w+)(?:=|&|$)|$)");
    private static final Pattern HOST = Pattern.compile("(?:\\[([^]]+)]|([^:\\[\\]]*))(?::([^:]*))?");
    private static final Pattern PAIR = Pattern.compile(
            "\\G\\s*(\\w+)\\s*=(\\s*)(?:'((?:[^'\\\\]|\\\\.)*+)'|((?:[^\\s'\\\\]|\\\\.)(?:[^\\s\\\\]|\\\\.)*+|$))");
    /** The name in front of a URL that was copied from an env, properties or YAML file. */
    private static final Pattern LABEL =
            Pattern.compile("(?i)^(?:export\\s+)?[\\w.-]*(?:url|uri|dsn|connection_?string)\\s*[=:]\\s*");

    private static final Pattern QUOTED = Pattern.compile("(?s)[\"'`“‘<](.*)[\"'`”’>][;,]?");
    private static final Pattern DOT_NET = Pattern.compile("(?i)(?!password|pwd)[a-z ]+=[^;=']*;");
    private static final Pattern DOT_NET_PAIR =
            Pattern.compile("\\G\\s*([\\w ]+?)\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)'|([^;]*?))\\s*(?:;|$)");
    private static final Pattern PSQL = Pattern.compile("(?s)(?:\\$ )?(?:PGPASSWORD=(\\S+)\\s+)?psql\\s+(.*)");
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|\\S)++");
    private static final Pattern FLAG = Pattern.compile("(?s)(-[hpUd]|--(?:host|port|username|dbname))=?(.*)");
    private static final Map<Character, Keyword> FLAGS =
            Map.of('h', Keyword.HOST, 'p', Keyword.PORT, 'U', Keyword.USER, 'u', Keyword.USER, 'd', Keyword.DBNAME);

    private final SourceSettings settings;

    private SourceParser(LibpqEnvironment environment) {
        settings = new SourceSettings(environment);
    }

    /** With libpq's precedence: the text, then its service, then the variables. */
    public static Source parse(String pasted, LibpqEnvironment environment) {
        SourceSettings settings = read(pasted, environment);
        settings.get(Keyword.SERVICE)
                .or(() -> environment.get(Keyword.SERVICE.variable()))
                .ifPresent(service -> settings.fallBackOn(ServiceFile.find(service, environment)));
        settings.fallBackOnVariables();
        return settings.source().checked();
    }

    /** Only what the text itself says. */
    public static SourceSettings read(String pasted, LibpqEnvironment environment) {
        if (pasted.length() > MAX_LENGTH) {
            throw new UsageException("The connection string is longer than " + MAX_LENGTH + " characters.");
        }
        SourceParser parser = new SourceParser(environment);
        String text = pasted.replaceAll("^[\\s\\h\\uFEFF\\u200B]+|(?<![\\s\\h])[\\s\\h\\u200B]+$", "");
        Matcher psql = PSQL.matcher(text);
        if (psql.matches()) {
            parser.readCommand(psql);
        } else {
            parser.readAddress(unquoted(LABEL.matcher(text).replaceFirst("")));
        }
        return parser.settings;
    }

    private static String unquoted(String text) {
        Matcher quoted = QUOTED.matcher(text);
        return quoted.matches() ? quoted.group(1) : text;
    }

    private void readAddress(String text) {
        Matcher scheme = SCHEME.matcher(text);
        if (scheme.lookingAt()) {
            readUri(text.substring(scheme.end()), scheme.group(1) != null);
        } else if (DOT_NET.matcher(text).lookingAt()) {
            readDotNet(text);
        } else {
            readPairs(text);
        }
    }

    /** The psql command that hosting providers offer to copy. */
    private void readCommand(Matcher psql) {
        if (psql.group(1) != null) {
            settings.set(Keyword.PASSWORD, unquoted(psql.group(1)));
        }
        Iterator<String> words = WORD.matcher(psql.group(2).replaceAll("\\\\\\R", " "))
                .results()
                .map(word -> unquoted(word.group()))
                .iterator();
        while (words.hasNext()) {
            String word = words.next();
            Matcher flag = FLAG.matcher(word);
            if (flag.matches()) {
                String value = flag.group(2).isEmpty() && words.hasNext() ? words.next() : unquoted(flag.group(2));
                readArgument(FLAGS.getOrDefault(word.charAt(word.startsWith("--") ? 2 : 1), Keyword.DBNAME), value);
            } else if (!word.startsWith("-")) {
                readArgument(settings.get(Keyword.DBNAME).isEmpty() ? Keyword.DBNAME : Keyword.USER, word);
            } else if (!word.matches("-W|-w|--password|--no-password")) {
                throw new UsageException("Of psql's options, Weir takes only -h, -p, -U and -d. Leave out the others.");
            }
        }
    }

    private void readArgument(Keyword keyword, String value) {
        if (keyword == Keyword.DBNAME && Source.isAddress(value)) {
            readAddress(value);
        } else {
            settings.set(keyword, value);
        }
    }

    private void readUri(String text, boolean jdbc) {
        if (text.lines().count() > 1) {
            throw new UsageException("The URL has a line break in it. Join its lines, or paste only the URL.");
        }
        // A question mark ahead of the last @ is part of the password, unless a setting follows it.
        int query = QUERY.matcher(text)
                .results()
                .filter(mark -> mark.start() > text.lastIndexOf('@') || SourceSettings.knows(mark.group(1)))
                .mapToInt(MatchResult::start)
                .findFirst()
                .orElse(text.length());
        String location = text.substring(0, query);
        // The last @, since people paste passwords that hold @, / and # without escaping them.
        int at = location.lastIndexOf('@');
        String[] place = location.substring(at + 1).split("/", 2);
        readHosts(place[0]);
        if (place.length == 2 && place[1].matches(".*[?&].*=.*")) {
            throw new UsageException("The URL's settings are malformed. They follow a ?, as in ?sslmode=require.");
        }
        setPart(Keyword.DBNAME, place.length == 2 ? decode(place[1].replaceAll("/$", ""), jdbc) : "");
        String[] login = location.substring(0, Math.max(at, 0)).split(":", 2);
        setPart(Keyword.USER, decode(login[0], false));
        String password = login.length == 2 ? decode(login[1], false) : "";
        for (String parameter :
                text.substring(Math.min(query + 1, text.length())).split("&(amp;)?", -1)) {
            String[] pair = parameter.split("=", 2);
            if (pair.length == 2) {
                settings.set(pair[0], decode(pair[1], jdbc));
            } else if (parameter.equals("ssl")) {
                settings.set(parameter, "true");
            } else if (!parameter.isEmpty()) {
                throw new UsageException("A parameter of the URL has no value. Write & in a password as %26.");
            }
        }
        if (settings.get(Keyword.PASSWORD).isEmpty()) {
            setPart(Keyword.PASSWORD, password);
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
        setPart(Keyword.HOST, String.join(",", hosts));
        setPart(Keyword.PORT, String.join(",", ports));
    }

    /** Skips an empty part of a URL, so that a service or a variable can supply it. */
    private void setPart(Keyword keyword, String value) {
        if (!value.isEmpty()) {
            settings.set(keyword, value);
        }
    }

    private void readPairs(String text) {
        Matcher pair = PAIR.matcher(text);
        int end = 0;
        while (pair.find()) {
            String unquoted = pair.group(4);
            if (unquoted != null && !pair.group(2).isEmpty() && unquoted.matches("\\w+=.*")) {
                throw new UsageException("A setting has no value, so it would swallow the next one. Leave it out.");
            }
            if (unquoted != null && unquoted.startsWith("\"") && !pair.group(1).endsWith("password")) {
                throw new UsageException("Put a value in 'single quotes'. Double quotes would be part of it.");
            }
            settings.set(pair.group(1), (unquoted == null ? pair.group(3) : unquoted).replaceAll("\\\\(.)", "$1"));
            end = pair.end();
        }
        requireFullyParsed(text, end);
    }

    private void readDotNet(String text) {
        Matcher pair = DOT_NET_PAIR.matcher(text);
        int end = 0;
        while (pair.find()) {
            settings.set(pair.group(1), ObjectUtils.firstNonNull(pair.group(2), pair.group(3), pair.group(4)));
            end = pair.end();
        }
        requireFullyParsed(text, end);
    }

    private static void requireFullyParsed(String text, int end) {
        if (end == 0 || end < text.length()) {
            throw new UsageException("That is not a PostgreSQL address. Give a URL such as"
                    + " postgres://user@host:5432/database, a JDBC URL, or key=value pairs such as"
                    + " \"host=db dbname=jobs user=weir\", with 'quotes' around a value that holds a space.");
        }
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
