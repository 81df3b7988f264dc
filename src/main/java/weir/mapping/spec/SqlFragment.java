package weir.mapping.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import weir.db.catalog.Relation;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.sql.Sql;

/**
 * A piece of SQL from a mapping. It is split into tokens and written out anew, so that it stays inside the brackets
 * that are put around it and adds no statement, however the driver or the server would have read the original.
 */
public final class SqlFragment {
    private static final int MAX_LENGTH = 10_000;
    private static final int MAX_DEPTH = 50;
    private static final Pattern TOKEN = Pattern.compile(
            "\\s++|'(?:[^'\\x00]++|'')*+'|\"(?:[^\"\\\\\\x00]++|\"\")++\"|\\{[a-z_]++}|[\\p{L}\\p{N}_]++|::|--|/\\*|.",
            Pattern.DOTALL);
    private static final Pattern NAME = Pattern.compile("(?s)[\\p{L}\\p{N}_]+|\".+");
    private static final String SIGNS = "()[],.+-*/<>=~!@#%^&|?";

    private final String text;
    private final List<String> tokens;

    private SqlFragment(String text, List<String> tokens) {
        this.text = text;
        this.tokens = tokens;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static SqlFragment of(String text) {
        if (text.isBlank() || text.length() > MAX_LENGTH) {
            throw new UsageException("SQL in a mapping must be 1 to 10,000 characters long.");
        }
        List<String> tokens = new ArrayList<>();
        int depth = 0;
        for (Matcher next = TOKEN.matcher(text); next.find(); ) {
            String token = next.group();
            check(token, tokens.isEmpty() ? "" : tokens.getLast());
            if (token.equals("(")) {
                depth++;
            } else if (token.equals(")")) {
                depth--;
            }
            if (depth < 0 || depth > MAX_DEPTH) {
                throw new UsageException(
                        depth < 0
                                ? "the SQL closes a bracket that it did not open."
                                : "the SQL nests more than " + MAX_DEPTH + " brackets.");
            }
            tokens.add(token.isBlank() ? " " : token);
        }
        if (depth > 0) {
            throw new UsageException("the SQL leaves a bracket open.");
        }
        return new SqlFragment(text, List.copyOf(tokens));
    }

    private static void check(String token, String previous) {
        String fault = switch (token) {
            case ";" -> "has a semicolon, but must be part of one statement";
            case "--", "/*" -> "has a comment, which a mapping does not allow";
            case "'", "\"" -> "leaves a quote open";
            default -> {
                if ((token.startsWith("'") || token.startsWith("\"")) && previous.matches("[eE&]")) {
                    yield "has an escaped string or name. Write it in plain quotes";
                }
                yield token.length() > 1 || token.isBlank() || isName(token) || SIGNS.contains(token)
                        ? ""
                        : "has the character " + token + " outside quotes, which a mapping does not allow";
            }
        };
        if (!fault.isEmpty()) {
            throw new UsageException("the SQL " + fault + ".");
        }
    }

    /** As it was written. */
    @JsonValue
    public String text() {
        return text;
    }

    /** Ready for a statement, with each {@code {name}} outside quotes replaced by its SQL. */
    public String sql(Map<String, String> placeholders) {
        return tokens.stream()
                .map(token -> switch (token.charAt(0)) {
                    case '\'' ->
                        " " + Sql.literal(token.substring(1, token.length() - 1).replace("''", "'"));
                    case '{' -> placeholder(token.substring(1, token.length() - 1), placeholders);
                    // The driver reads a single one as a parameter.
                    case '?' -> "??";
                    default -> token;
                })
                .collect(Collectors.joining())
                .strip();
    }

    private static String placeholder(String name, Map<String, String> placeholders) {
        String sql = placeholders.get(name);
        if (sql == null) {
            throw new UsageException(
                    "{" + name + "} means nothing in this SQL." + Spelling.suggest(name, placeholders.keySet()));
        }
        return sql;
    }

    /** The columns that it names as {@code alias.column}. */
    public Set<String> columns(String alias) {
        List<String> words = words();
        Set<String> columns = new HashSet<>();
        for (int i = 2; i < words.size(); i++) {
            if (isMember(words, i) && Sql.nameOf(words.get(i - 2)).equals(alias)) {
                columns.add(Sql.nameOf(words.get(i)));
            }
        }
        return columns;
    }

    /** The other tables that it reads with {@code FROM {schema}.table}. */
    public List<String> tablesBeside() {
        List<String> words = words();
        List<String> tables = new ArrayList<>();
        for (int i = 3; i < words.size(); i++) {
            if (isMember(words, i)
                    && words.get(i - 2).equals("{schema}")
                    && words.get(i - 3).equalsIgnoreCase("FROM")) {
                tables.add(words.get(i));
            }
        }
        return tables;
    }

    /** Whether the table has every column that it names. */
    public boolean fits(Relation table, String alias) {
        return table.columnNames().containsAll(columns(alias));
    }

    /** Every name that could call a function: PostgreSQL also reads {@code (x).f} as {@code f(x)}. */
    public Set<String> calls(String alias) {
        List<String> words = words();
        Set<String> calls = new HashSet<>();
        for (int i = 0; i < words.size(); i++) {
            boolean called = i + 1 < words.size() && words.get(i + 1).equals("(") && isName(words.get(i));
            if (called || (isMember(words, i) && !Sql.nameOf(words.get(i - 2)).equals(alias))) {
                calls.add(Sql.nameOf(words.get(i)));
            }
        }
        return calls;
    }

    private List<String> words() {
        return tokens.stream().filter(token -> !token.isBlank()).toList();
    }

    private static boolean isMember(List<String> words, int at) {
        return at >= 2 && words.get(at - 1).equals(".") && isName(words.get(at));
    }

    private static boolean isName(String token) {
        return NAME.matcher(token).matches();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SqlFragment fragment && text.equals(fragment.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
