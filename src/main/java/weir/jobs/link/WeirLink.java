package weir.jobs.link;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.model.UsageException;

/**
 * A job or a list, and the table that it is in. The address serves only to choose among the reader's own connections:
 * connecting to it would hand their password to whoever wrote the link.
 *
 * @param server the host and port, and the SSH host if there is one
 * @param table with its schema
 * @param namedQueue the one that was open; null for the whole table
 * @param job the key of the job to open; null for the list
 */
public record WeirLink(
        String server,
        String database,
        String table,
        @Nullable String namedQueue,
        @Nullable String job,
        JobFilter filter) {
    public static final int MAX_LENGTH = 8000;

    private static final String START = "weir://show/v1?";
    /** Mail and chat programs wrap a link in brackets or quotes. */
    private static final Pattern WRAPPING = Pattern.compile("^[\\s\\p{Z}<\"'(]+|[\\s\\p{Z}>\"').,]+$");

    private static final Pattern OWN_COMPUTER = Pattern.compile("(localhost|127\\.[\\d.]+|\\[::1]|/.*|@.*):\\d+");

    /** Whether the text is meant as a link, valid or not. */
    public static boolean isOne(String text) {
        return unwrapped(text).regionMatches(true, 0, "weir://", 0, "weir://".length());
    }

    /** Throws a {@link UsageException} if it is no link, or has a part that this Weir does not know. */
    public static WeirLink parse(String text) {
        String link = unwrapped(text);
        if (text.length() > 2 * MAX_LENGTH || !isOne(link)) {
            throw new UsageException("That is no Weir link. One starts with weir:// and has at most 8,000 characters.");
        }
        if (!link.regionMatches(true, 0, START, 0, START.length())) {
            throw new UsageException("The link is cut short, or from a later Weir. This one reads " + START + "…");
        }
        LinkParts parts = LinkParts.parse(link.substring(START.length()));
        String table = parts.take("table");
        // It is written last, so that a link which lost its end cannot show more jobs than was meant.
        if (table == null || !parts.endsWell()) {
            throw new UsageException("The link is cut short. Copy all of it.");
        }
        return new WeirLink(
                parts.require("server"),
                parts.require("database"),
                table,
                parts.take("open"),
                parts.take("job"),
                FilterParts.read(parts));
    }

    public String text() {
        LinkParts parts = new LinkParts().put("job", job);
        FilterParts.write(filter, parts);
        return START
                + parts.put("open", namedQueue)
                        .put("server", server)
                        .put("database", database)
                        .put("table", table)
                        .end();
    }

    public static String serverOf(Source source) {
        return source.address().toLowerCase(Locale.ROOT);
    }

    /** Whether the connection may show the link's table, as far as its settings tell. */
    public boolean mayBeIn(Profile profile) {
        String named = profile.table();
        return profile.source().database().equals(database)
                && (named == null
                        || table.equalsIgnoreCase(named)
                        || table.toLowerCase(Locale.ROOT).endsWith("." + named.toLowerCase(Locale.ROOT)));
    }

    /** A local port is one colleague's production and another's staging, so it proves nothing. */
    public boolean isAtAddressOf(Profile profile) {
        return mayBeIn(profile)
                && server.equals(serverOf(profile.source()))
                && !OWN_COMPUTER.matcher(server).matches();
    }

    /** Such as "public.tasks in app on db.example.com:5432". */
    public String place() {
        return table + " in " + database + " on " + server;
    }

    private static String unwrapped(String text) {
        return WRAPPING.matcher(text.substring(0, Math.min(text.length(), 2 * MAX_LENGTH)))
                .replaceAll("")
                .replaceAll("\\s", "");
    }
}
