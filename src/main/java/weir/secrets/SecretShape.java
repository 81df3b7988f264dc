package weir.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.secrets.Secrets.Span;

/**
 * Secrets that are known by the syntax around them, and have no key that {@link SecretKeys} would recognise. Each
 * pattern matches from the start of a word up to the start of the secret.
 */
enum SecretShape {
    /** https://TOKEN@host. Other schemes have ordinary user names there. */
    HTTP_USER("token in URL", "@", "https?:(?:\\\\{0,15}+/){2}(?=([^\\s:/?#@\"\\\\]{1,200}+)(?::|:x-oauth-basic)?@)"),
    /** jdbc:oracle:thin:user/PASSWORD@host */
    ORACLE_URL(
            "password in URL",
            "jdbc:oracle:",
            "jdbc:oracle:\\w{1,9}:[\\w$#.]{1,200}+\\\\{0,15}+/(?=([^\\s\"]{1,200}(?=@)|[^\\s\"]{1,200}+\\z))"),
    /** user:PASSWORD@tcp(host), as Go's MySQL driver takes it. */
    GO_ADDRESS("password in URL", "@", "[\\p{L}\\w.-]++:(?!\\\\{0,15}+/)(?=([^\\s\"]{1,200}?)@(?:tcp[46]?|unix)\\()"),
    /** https%3A%2F%2Fuser%3APASSWORD%40host, unless what follows the colon is a port. */
    ENCODED_URL(
            "password in URL",
            "%2f%2f",
            "[\\w.-]++%3A%2F%2F(?:(?!%2F|%3A|%40)[^\\s\"&]){0,200}+%3A(?![0-9]{1,5}+(?:%2F|%3F|\\z))"
                    + "(?=([^\\s\"&\\\\]{1,400}(?=%40)|[^\\s\"&\\\\]{1,400}+\\z))"),
    /** ?key=SECRET. Outside a query string, "key" is too common a word. Go writes the ampersand as an escape. */
    QUERY_KEY("key", "key=", "(?:(?<=[?&]|&amp;)|(?<=\\\\)u0026)key="),
    /** ALTER ROLE x PASSWORD 'PASSWORD', unless the quote closes a string around the word. */
    SQL_PASSWORD("password", "password ", "password {1,20}+E?(')(?![,)\\]}](?:\\s|\\z))"),
    /** Incorrect API key provided: SECRET, where that does not look like an ordinary word. */
    PROVIDED(
            "key",
            " provided: ",
            "(?:api[ _-]?key|token|password|secret) provided: "
                    + "(?=[\\w.~+/]{0,19}[0-9_*-]|\\w{20}|[\\w.]{1,20}\\z)(?=([\\w.~+/=*-]*[\\w=*]))"),
    /** curl -u user:PASSWORD, but not docker's -u 1000:1000. */
    USER_OPTION(
            "password",
            "-u",
            "(?:-u|--user|--proxy-user)(?:[ =]|\\\\{0,15}+[\"'], ?)(\\\\{0,15}+[\"'])?"
                    + "(?![0-9]{1,20}+:)[\\w.@-]{1,200}+:(?!\\\\{0,15}+/)");

    /** What the Reveal menu calls it. */
    private final String label;
    /** Lower-case text that every match holds. Looking for it is far quicker than the pattern. */
    private final String hint;

    private final Pattern pattern;

    SecretShape(String label, String hint, String pattern) {
        this.label = label;
        this.hint = hint;
        // After an escaped line break, a word begins with the escape's letter.
        this.pattern = Pattern.compile("(?i)(?<![\\p{L}\\w.-])(?:(?<=\\\\)[nrt])?" + pattern);
    }

    /** The secrets of every shape, in no order. They may overlap. */
    static List<Span> findAll(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        List<Span> found = new ArrayList<>();
        for (SecretShape shape : values()) {
            if (lower.contains(shape.hint)) {
                shape.find(text, found);
            }
        }
        return found;
    }

    private void find(String text, List<Span> found) {
        ValueEndFinder ends = new ValueEndFinder(text);
        Matcher before = pattern.matcher(text);
        for (int end = 0; before.find(end); ) {
            end = Math.max(before.end(), secretEnd(before, ends));
            if (end > before.end()) {
                found.add(new Span(label, before.end(), end, Secrets.MASK));
            }
        }
    }

    private int secretEnd(Matcher before, ValueEndFinder ends) {
        return switch (this) {
            case HTTP_USER, ORACLE_URL, GO_ADDRESS, ENCODED_URL, PROVIDED -> before.end(1);
            case QUERY_KEY -> ends.wordEnd(before.end(), false, true);
            case SQL_PASSWORD, USER_OPTION ->
                before.group(1) == null
                        ? ends.argumentEnd(before.end())
                        : ends.quotedEnd(before.start(1), before.end(1));
        };
    }
}
