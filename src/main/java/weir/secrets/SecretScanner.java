package weir.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.secrets.SecretKeys.Kind;
import weir.secrets.Secrets.Span;

/**
 * Finds the secrets in one text, in one pass. It parses no format, since the text may be cut off or mix several: at each
 * word it asks whether a secret follows. Every look ahead is either bounded or consumed, which keeps the time linear.
 */
final class SecretScanner {
    private static final int MAX_KEY = 200;
    private static final String QUOTE = "(?:\\\\{0,15}+[\"']){1,2}+";
    private static final String GAP = "(?:\\s|\\\\{1,8}+[nrt]){0,200}+";

    /** What stands between a key and its value. */
    private static final Pattern SEPARATOR = Pattern.compile("(?<quote>" + QUOTE + ")?(?:"
            // {"name": "API_KEY", "value": "x"}
            + "(?<=[\"'])," + GAP + QUOTE + "[Vv]alue" + QUOTE + GAP + "(?::|=>)" + GAP
            // ["Authorization", "x"]
            + "|(?<pair>(?<=[\"']), ?)(?=" + QUOTE + ")"
            // PHP's serialize
            + "|(?<=\");(?:s:[0-9]{1,9}:|i:|a:[0-9]{1,9}:)"
            + "|(?<=[\"'])" + GAP + "(?::|=>)" + GAP
            + "|(?:]|%5[Dd])?(?:\\[[0-9]{0,4}])?[ \\t]{0,40}+(?:(?<line>=>|:(?![:=]))|:?={1,3}+|%3[Dd])[ \\t]{0,200}+"
            + "|(?<xml>>)|(?<blank> ))");

    private static final Pattern BEARER_TOKEN =
            Pattern.compile(" (?=[\\w.~+/-]{0,19}[0-9_.-]\\w|\\w{20}|[\\w.~+/-]{1,20}\\z)([\\w.~+/=-]++)");
    /** Python's b'x' and PHP's string(6) "x". */
    private static final Pattern VALUE_PREFIX = Pattern.compile("[bruf](?=" + QUOTE + ")|string\\([0-9]{1,9}\\) ");

    private static final Pattern URL_USER =
            Pattern.compile(":(?:\\\\{0,15}+/){2}(?:([\\w-]{20,200}+)(?:@|\\z)|[^\\s:/?#\"\\[]{0,200}+:)");
    private static final Pattern PORT = Pattern.compile("[0-9]{1,5}+(?:[/?#\\\\]|(?![^\\s\"/]{0,200}@))");
    private static final Pattern KEY_COLUMNS = Pattern.compile(" \\(([^=\\n]{1,200})\\)=(?=\\()");
    /** A parser's "Unexpected token: <", unless a digit or its length suggests a real token. */
    private static final Pattern PARSER_TOKEN = Pattern.compile(
            "(?i)(?<=unexpected |unrecogni[sz]ed )token: (?![\\\\\" ]{0,20}+(?:[^\\s\"]{0,15}[0-9]|[^\\s\"]{16}))");

    private static final String FAILING_ROW = "Failing row contains (";

    private final SecretKeys keys;
    private final String text;
    private final ValueEndFinder valueEnds;
    private final List<Span> found = new ArrayList<>();
    private int position;
    /** Inside double quotes, a line ends at \n written out, and a value at the closing quote. */
    private boolean inString;

    SecretScanner(SecretKeys keys, String text) {
        this.keys = keys;
        this.text = text;
        this.valueEnds = new ValueEndFinder(text);
    }

    List<Span> scan() {
        while (position < text.length()) {
            char c = text.charAt(position);
            if (isKeyPart(c)) {
                scanWord();
            } else {
                skipTo(position + 1);
            }
        }
        return found;
    }

    private static boolean isKeyPart(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.';
    }

    private void scanWord() {
        int start = position;
        while (position < text.length() && isKeyPart(text.charAt(position))) {
            position++;
        }
        if (position == text.length()) {
            return;
        }
        String word = text.substring(Math.max(start, position - MAX_KEY), position);
        if ((text.startsWith(":/", position) || text.startsWith(":\\", position)) && scanUrl()) {
            return;
        }
        Matcher key = word.endsWith("Key") ? match(KEY_COLUMNS, position) : null;
        Matcher token = word.equalsIgnoreCase("bearer") ? match(BEARER_TOKEN, position) : null;
        if (text.startsWith(FAILING_ROW, position - "Failing".length())) {
            // PostgreSQL prints the row without its columns' names, so any value may be a secret.
            int row = position - "Failing".length() + FAILING_ROW.length();
            add("failing row", row, valueEnds.failingRowEnd(row, inString), Secrets.MASK);
        } else if (key != null) {
            for (String column : key.group(1).split(",", -1)) {
                if (keys.kind(column) == Kind.SECRET) {
                    add(
                            column.strip(),
                            key.end(),
                            valueEnds.bracketsEnd(key.end(), inString),
                            "(" + Secrets.MASK + ")");
                    return;
                }
            }
        } else if (token != null) {
            add(word, token.start(1), token.end(1), Secrets.MASK);
        } else if (text.charAt(position) != ' ' || word.startsWith("-") || valueEnds.separatorFollows(position)) {
            scanValue(start, word);
        }
    }

    private boolean scanUrl() {
        Matcher user = match(URL_USER, position);
        if (user == null) {
            return text.startsWith("://", position);
        }
        if (user.group(1) != null) {
            add("token in URL", user.start(1), user.end(1), Secrets.MASK);
        } else if (match(PORT, user.end()) == null) {
            add("password in URL", user.end(), valueEnds.urlPasswordEnd(user.end()), Secrets.MASK);
        }
        return true;
    }

    private void scanValue(int start, String word) {
        Matcher separator = match(SEPARATOR, position);
        if (separator == null) {
            return;
        }
        String name = keyName(start, word);
        Kind kind = keys.kind(name);
        if (kind == Kind.PLAIN || !separates(separator, start, word) || match(PARSER_TOKEN, start) != null) {
            return;
        }
        String quote = separator.group("quote") == null ? "" : separator.group("quote");
        Matcher prefix = match(VALUE_PREFIX, separator.end());
        int value = prefix == null ? separator.end() : prefix.end();
        skipTo(value);
        int opened = valueEnds.openingQuote(value, quote);
        boolean restOfLine = separator.group("line") != null && quote.isEmpty();
        if (separator.group("xml") != null) {
            add(name, kind, value, valueEnds.elementEnd(value, word), Secrets.MASK);
        } else if (opened > value && !(inString && quote.isEmpty() && valueEnds.closesString(value))) {
            skipTo(opened);
            add(name, kind, opened, valueEnds.quotedEnd(value, opened), Secrets.MASK);
        } else if (value < text.length() && "{[(".indexOf(text.charAt(value)) >= 0) {
            add(name, kind, value, valueEnds.bracketsEnd(value, inString), quote + Secrets.MASK + quote);
        } else if (!restOfLine && quote.isEmpty() && kind == Kind.SECRET && valueEnds.isFieldOfObject(start)) {
            add(name, kind, value, valueEnds.fieldEnd(value, inString), Secrets.MASK);
        } else if (!restOfLine) {
            add(name, kind, value, valueEnds.wordEnd(value, !quote.isEmpty(), inString), quote + Secrets.MASK + quote);
        } else if (kind == Kind.SECRET) {
            add(name, kind, value, valueEnds.linesEnd(start, value, inString), Secrets.MASK);
        } else if (valueEnds.isLastWord(value, inString)) {
            add(name, kind, value, valueEnds.wordEnd(value, true, inString), Secrets.MASK);
        }
    }

    /** The key, without the "n" of an escaped line break before it, and with the first word of "API key". */
    private String keyName(int start, String word) {
        int first = start;
        while (first > 0
                && start - first < 40
                && (text.charAt(first - 1) == ' ' || isKeyPart(text.charAt(first - 1)))) {
            first--;
        }
        String before = text.substring(first, start);
        if (before.isEmpty()) {
            boolean escape = start > 0 && text.charAt(start - 1) == '\\' && "nrt".indexOf(word.charAt(0)) >= 0;
            return escape && keys.kind(word) == Kind.PLAIN ? word.substring(1) : word;
        }
        String previous = before.strip().substring(before.strip().lastIndexOf(' ') + 1);
        boolean twoWords = keys.kind(word) == Kind.PLAIN && keys.kind(previous) == Kind.PLAIN;
        return twoWords ? previous + " " + word : word;
    }

    /** Some separators count only after the right start: --password x, but not "password is wrong". */
    private boolean separates(Matcher separator, int start, String word) {
        if (separator.group("blank") != null) {
            return word.startsWith("--") && separator.group("quote") == null && !text.startsWith("-", separator.end());
        }
        if (separator.group("xml") != null) {
            // <password> or <wsse:Password>, but not List<Token>.
            return text.startsWith(":", start - 1)
                    || (text.startsWith("<", start - 1) && (start == 1 || !Character.isLetter(text.charAt(start - 2))));
        }
        if (separator.group("pair") != null) {
            return word.startsWith("--") || valueEnds.opensPair(start);
        }
        // token.js:12 and auth.internal:443 are a file and a host, not keys.
        return !(word.contains(".")
                && separator.end() == position + 1
                && text.charAt(position) == ':'
                && separator.end() < text.length()
                && Character.isDigit(text.charAt(separator.end())));
    }

    private void add(String name, Kind kind, int start, int end, String mask) {
        if (kind.masks(text.substring(start, end))) {
            add(name, start, end, mask);
        }
    }

    private void add(String name, int start, int end, String mask) {
        if (end > start) {
            skipTo(start);
            found.add(new Span(name, start, end, mask));
            position = end;
        }
    }

    private void skipTo(int place) {
        for (; position < place; position++) {
            char c = text.charAt(position);
            if (c == '\n') {
                inString = false;
            } else if (c == '"' && valueEnds.backslashesBefore(position) % 2 == 0) {
                inString = !inString;
            }
        }
    }

    private @Nullable Matcher match(Pattern pattern, int from) {
        Matcher matcher = pattern.matcher(text).region(from, text.length()).useTransparentBounds(true);
        return matcher.lookingAt() ? matcher : null;
    }
}
