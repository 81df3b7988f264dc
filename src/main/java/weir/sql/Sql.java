package weir.sql;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jdbi.v3.core.locator.ClasspathSqlLocator;

/**
 * A statement kept in a {@code .sql} file beside the class that runs it. {@code {{name}}} stands for a fragment, which
 * must come from the mapping or from {@link #identifier} and {@link #literal}; values are bound by {@code :name}.
 */
public final class Sql {
    private static final ClasspathSqlLocator FILES = ClasspathSqlLocator.create();
    /**
     * Matches whole-line comments only. Jdbi's comment removal is slow to load, and takes the operator # for a comment.
     */
    private static final Pattern COMMENT = Pattern.compile("(?m)^ *--.*\\R");

    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    /** A cache, since polls load their statements each second. */
    private static final Map<String, Sql> LOADED = new ConcurrentHashMap<>();

    private final String template;
    private final Map<String, String> fragments;
    private final Map<String, Object> values;

    /** A fragment that comes with the values of its parameters. */
    public interface Bound {
        String sql();

        Map<String, Object> values();
    }

    private Sql(String template, Map<String, String> fragments, Map<String, Object> values) {
        this.template = template;
        this.fragments = fragments;
        this.values = values;
    }

    /** Loads {@code name.sql} from the resources of the owner's package. */
    public static Sql load(Class<?> owner, String name) {
        return LOADED.computeIfAbsent(
                owner.getPackageName().replace('.', '/') + "/" + name + ".sql",
                path -> new Sql(COMMENT.matcher(FILES.getResource(path)).replaceAll(""), Map.of(), Map.of()));
    }

    /** A statement that is too short for a file. */
    public static Sql of(String text) {
        return new Sql("{{text}}", Map.of("text", text), Map.of());
    }

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** The name that an identifier stands for: what is in its quotes, or else itself in lower case. */
    public static String nameOf(String identifier) {
        return identifier.startsWith("\"")
                ? identifier.substring(1, identifier.length() - 1).replace("\"\"", "\"")
                : identifier.toLowerCase(Locale.ROOT);
    }

    /** For the few values that the planner must see, such as a state that a partial index names. */
    public static String literal(String text) {
        // Hex escapes, which mean the same whatever standard_conforming_strings says, and leave no quote inside.
        return text.matches("[^'\\\\]*")
                ? "'" + text + "'"
                : "E'" + text.replace("\\", "\\x5c").replace("'", "\\x27") + "'";
    }

    public Sql with(String slot, String fragment) {
        return with(Map.of(slot, fragment));
    }

    public Sql with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(fragments);
        all.putAll(more);
        return new Sql(template, all, values);
    }

    /** Fills the one slot of a statement that brings values. Join conditions first, which keeps their names apart. */
    public Sql with(String slot, Bound fragment) {
        if (!values.isEmpty()) {
            throw new IllegalStateException("A second fragment with values, for " + slot);
        }
        return new Sql(template, with(slot, fragment.sql()).fragments, fragment.values());
    }

    public Sql bind(String parameter, Object value) {
        return bind(Map.of(parameter, value));
    }

    public Sql bind(Map<String, Object> more) {
        Map<String, Object> all = new HashMap<>(values);
        all.putAll(more);
        return new Sql(template, fragments, all);
    }

    public Map<String, Object> values() {
        return values;
    }

    /** The statement with its slots filled in one pass, so that a fragment is never read as a template. */
    public String text() {
        return SLOT.matcher(template).replaceAll(slot -> {
            String fragment = fragments.get(slot.group(1));
            if (fragment == null) {
                throw new IllegalStateException("No fragment for " + slot.group());
            }
            return Matcher.quoteReplacement(fragment);
        });
    }
}
