package weir.scan;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.mapping.resolve.MappedQueue;
import weir.sql.Sql;

/** A predicate and its parameters: put it in a slot of a {@link Sql}. */
public record Condition(String sql, Map<String, Object> values) implements Sql.Bound {
    public static final Condition TRUE = of("true");
    public static final Condition FALSE = of("false");

    /** A parameter, or something in which a colon does not start one. */
    private static final Pattern TOKEN = Pattern.compile("'[^']*+'|\"[^\"]*+\"|::|:\\w++");

    public static Condition of(String sql) {
        return new Condition(sql, Map.of());
    }

    public static Condition of(String sql, String parameter, Object value) {
        if (value instanceof String text && text.indexOf(0) >= 0) {
            // PostgreSQL can neither store nor be asked for a NUL.
            return FALSE;
        }
        return new Condition(sql, Map.of(parameter, value));
    }

    /** The keys must be as the database gave them. For keys that a user typed there is {@link TypedEquality}. */
    public static Condition keys(MappedQueue queue, Collection<String> keys) {
        return keys(queue, "keys", keys);
    }

    public static Condition keys(MappedQueue queue, String parameter, Collection<String> keys) {
        return of(queue.jobs().keyIn(":" + parameter), parameter, keys.toArray(String[]::new));
    }

    public static Condition anyOf(Collection<Condition> choices) {
        return choices.stream().reduce(FALSE, Condition::or);
    }

    public Condition or(Condition other) {
        return equals(FALSE) ? other : other.equals(FALSE) ? this : join(" OR ", other);
    }

    public Condition and(Condition other) {
        return equals(TRUE) ? other : join(" AND ", other);
    }

    /** A parameter to which the two give different values is renamed in the second, so that neither value is lost. */
    public Condition join(String operator, Condition other) {
        Map<String, Object> both = new HashMap<>(values);
        Map<String, String> renamed = new HashMap<>();
        other.values.forEach((name, value) -> {
            String free = name;
            for (int n = both.size();
                    both.containsKey(free)
                            ? !Objects.deepEquals(both.get(free), value)
                            : !free.equals(name) && other.values.containsKey(free);
                    n++) {
                free = name + "_" + n;
            }
            both.put(free, value);
            renamed.put(":" + name, ":" + free);
        });
        String second = TOKEN.matcher(other.sql)
                .replaceAll(token -> Matcher.quoteReplacement(renamed.getOrDefault(token.group(), token.group())));
        return new Condition("(" + sql + operator + second + ")", both);
    }
}
