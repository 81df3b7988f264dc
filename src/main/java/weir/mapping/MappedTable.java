package weir.mapping;

import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.connect.Sql;
import weir.queue.JobState;
import weir.queue.UsageException;

/**
 * A real table with a mapping fitted to it. It hands out SQL fragments, so that no other package names a column.
 *
 * @param alias what the fragments call the table
 * @param stateValues the values that mean each state, as far as the column's type can hold them
 * @param states the states that the table can have, which are the only ones that an action may write
 */
public record MappedTable(
        Relation relation,
        String alias,
        Map<Field, Relation.Column> columns,
        Map<JobState, List<String>> stateValues,
        Set<JobState> states) {

    /** Fits a mapping to a table, or says which column stands in the way. */
    static MappedTable fit(TableMapping mapping, Relation relation, String alias) {
        Map<Field, Relation.Column> columns = new EnumMap<>(Field.class);
        mapping.allColumns().forEach((field, name) -> {
            Relation.Column column = relation.column(name).orElse(null);
            if (column != null && column.type().matches(field.type.pattern)) {
                columns.put(field, column);
            } else if (column != null) {
                throw new UsageException("The column " + column.name() + " of " + relation.fullName() + " is "
                        + column.type() + ", but Weir needs " + field.type.wanted + " for " + field.word() + ".");
            } else if (mapping.columns().containsKey(field)) {
                throw new UsageException("The table " + relation.fullName() + " has no column \"" + name
                        + "\". It has: "
                        + relation.columns().stream().map(Relation.Column::name).collect(Collectors.joining(", "))
                        + ".");
            }
        });
        Map<JobState, List<String>> values = new EnumMap<>(JobState.class);
        Set<JobState> states = EnumSet.noneOf(JobState.class);
        Relation.Column state = columns.get(Field.STATE);
        if (state != null) {
            mapping.allStates().forEach((meaning, texts) -> {
                // An enum refuses even to be compared with a value that it lacks.
                List<String> possible = texts.stream()
                        .filter(text ->
                                state.labels().isEmpty() || state.labels().contains(text))
                        .toList();
                if (!possible.isEmpty()) {
                    values.put(meaning, possible);
                    if (allows(
                            state, possible.getFirst(), mapping.certainStates().containsKey(meaning))) {
                        states.add(meaning);
                    }
                }
            });
        }
        return new MappedTable(relation, alias, columns, values, states);
    }

    private static boolean allows(Relation.Column state, String value, boolean unlessListed) {
        if (!state.labels().isEmpty()) {
            return true;
        }
        // PostgreSQL prints an IN list as = ANY.
        return state.checks().contains("= ANY")
                ? state.checks().contains("'" + value.replace("'", "''") + "'")
                : unlessListed;
    }

    /** Such as {@code "public"."parse_jobs" j}. */
    public String from() {
        return relation.sql() + " " + alias;
    }

    public boolean has(Field field) {
        return columns.containsKey(field);
    }

    /** The field as an expression, or a NULL of its type where the table lacks it. */
    public String sql(Field field) {
        if (has(field)) {
            return alias + "." + column(field);
        }
        return switch (field.type) {
            case TIME -> "NULL::timestamptz";
            case INTEGER -> "NULL::int";
            case ANY -> "NULL::text";
        };
    }

    /** The quoted name alone, as SET and INSERT want it. The table must have the field. */
    public String column(Field field) {
        return Sql.identifier(definition(field).name());
    }

    public Relation.Column definition(Field field) {
        Relation.Column column = columns.get(field);
        if (column == null) {
            throw new IllegalArgumentException(relation.fullName() + " has no " + field.word());
        }
        return column;
    }

    /** A row's key as text, which is the only form in which other packages hold one. */
    public String keyText() {
        return sql(Field.KEY) + "::text";
    }

    /** True of the rows whose key is in a text array parameter such as {@code :keys}. It uses the key's index. */
    public String keyIn(String parameter) {
        return sql(Field.KEY) + " = ANY (CAST(" + parameter + " AS "
                + definition(Field.KEY).type() + "[]))";
    }

    public JobState stateOf(@Nullable String value) {
        return stateValues.entrySet().stream()
                .filter(entry -> value != null && entry.getValue().contains(value))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(JobState.OTHER);
    }

    public List<String> valuesOf(Collection<JobState> wanted) {
        return wanted.stream()
                .flatMap(state -> stateValues.getOrDefault(state, List.of()).stream())
                .toList();
    }

    /** True of rows whose state column holds a value of those states. Literals, so that a partial index is usable. */
    public String inStates(Collection<JobState> wanted) {
        return holds(valuesOf(wanted));
    }

    /** True of rows whose state column holds one of those values. */
    public String holds(Collection<String> values) {
        return values.isEmpty()
                ? "false"
                : values.stream().map(Sql::literal).collect(Collectors.joining(", ", sql(Field.STATE) + " IN (", ")"));
    }
}
