package weir.mapping.resolve;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;
import weir.mapping.spec.Unmodifiable;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;
import weir.sql.Sql;

/**
 * A real table with a mapping fitted to it. It hands out SQL fragments, so that no other package names a column.
 *
 * @param alias what the fragments call the table
 * @param stateValues the values that mean each state, as far as the column's type can hold them
 * @param states the states that the table can have, which are the only ones that an action may write
 * @param expressions the SQL of the fields that are not just a column
 * @param rules for each value that state rules give, what is true of its rows
 * @param scope the named queue that the table is narrowed to, if any
 * @param keyParts the columns of the key, in order; none if it is an expression
 */
public record MappedTable(
        Relation relation,
        String alias,
        Map<Field, Relation.Column> columns,
        Map<JobState, List<String>> stateValues,
        Set<JobState> states,
        RowSource rows,
        Map<Field, String> expressions,
        Map<String, String> rules,
        @Nullable String scope,
        List<Relation.Column> keyParts,
        @Nullable String timeZone) {
    private static final Pattern BARE_COLUMN = Pattern.compile("[( ]*\\w ?\\. ?(\\w+|\"[^\"]+\")[) ]*");

    /** Also matches a string whole, so that nothing inside it is taken for a name. */
    private static final Pattern NAME = Pattern.compile("'[^']*+'|(?:\"[^\"]*+\")++|[\\p{L}\\p{N}_$]++");

    private static final Pattern LOOKS_BEYOND_THE_ROW = Pattern.compile("(?i)\\bselect\\b|\\bnow\\b|\\bcurrent_");

    public MappedTable {
        columns = Unmodifiable.map(columns);
        stateValues = Unmodifiable.map(stateValues);
        states = Collections.unmodifiableSet(new TreeSet<>(states));
        expressions = Unmodifiable.map(expressions);
        rules = Unmodifiable.map(rules);
        keyParts = List.copyOf(keyParts);
    }

    /** What follows FROM: the table and its alias, or a subquery of the rows that belong. */
    public String from() {
        return rows.from(alias);
    }

    /** Each table that holds jobs, by itself: the jobs table, and then any side tables. */
    public List<MappedTable> tables() {
        return rows.union() == null ? List.of(this) : rows.union().tables();
    }

    /** The names of the {@link #tables}, as SQL. */
    public String[] tableNames() {
        return tables().stream().map(table -> table.relation().sql()).toArray(String[]::new);
    }

    /** For each of the {@link #tables}, what follows FROM to read its share of the rows. */
    public List<String> fromEach() {
        return rows.fromEach(alias);
    }

    public List<SideTable> sides() {
        return rows.union() == null ? List.of() : rows.union().sides();
    }

    public boolean hasSide(SideTable.Link link) {
        return sides().stream().anyMatch(side -> side.link() == link);
    }

    /** True of the rows that come from that one of the {@link #tables}. */
    public String isIn(MappedTable table) {
        return rows.union() == null ? "true" : TableUnion.isIn(Stream.of(table));
    }

    /** Whether a field's SQL looks at another table or at the clock, so that its value can change with no write. */
    public boolean drifts(Field field) {
        return tables().stream()
                .anyMatch(
                        table -> LOOKS_BEYOND_THE_ROW.matcher(table.sql(field)).find());
    }

    /** What follows UPDATE or DELETE FROM: the whole table, such as {@code "public"."parse_jobs" j}. */
    public String target() {
        return relation.sql() + " " + alias;
    }

    /** Like {@link #target}, for reading: the view, where the role reads one in the table's place. */
    public String unfiltered() {
        return source().sql() + " " + alias;
    }

    /** The table, or the view that is read in its place. */
    public Relation source() {
        return rows.read();
    }

    /** Whether both hand out the same SQL, whatever columns they have that the mapping does not use. */
    public boolean readsAlike(MappedTable other) {
        return from().equals(other.from())
                && columns.equals(other.columns)
                && stateValues.equals(other.stateValues)
                && expressions.equals(other.expressions);
    }

    /** Whether the mapping's {@code where} or a named queue leaves some rows out. */
    public boolean isFiltered() {
        return !rows.conditions().isEmpty();
    }

    /** The SQL that is true of the rows that belong; empty if they all do. */
    public String filter() {
        return String.join(" AND ", rows.conditions());
    }

    /** Whether {@link #from} gives each of the table's rows once, so that the server's statistics count the same rows. */
    public boolean isWholeTable() {
        return rows.isEachRowOnce() && !relation.view();
    }

    /** Whether rows are read through a view, where they have no ctid and no xmin. */
    public boolean isView() {
        return source().view();
    }

    MappedTable within(String queue) {
        String name = sql(Field.QUEUE) + (definition(Field.QUEUE).type().equals("text") ? "" : "::text");
        RowSource narrowed = rows.where(name + " = " + Sql.literal(queue));
        return new MappedTable(
                relation, alias, columns, stateValues, states, narrowed, expressions, rules, queue, keyParts, timeZone);
    }

    /** Whether the field is a column as it stands, which an index can serve. */
    public boolean isColumn(Field field) {
        return has(field) && !expressions.containsKey(field);
    }

    /** The column that a field is, or that its SQL only names. */
    public Optional<Relation.Column> bareColumn(Field field) {
        Set<String> named = has(field) && BARE_COLUMN.matcher(sql(field)).matches() ? columnsIn(sql(field)) : Set.of();
        return named.stream().findFirst().flatMap(relation::column);
    }

    /** Whether a column holds the field, so that it can be written. */
    public boolean isStored(Field field) {
        return has(field) && !definition(field).name().isEmpty();
    }

    /** A value as the field's column keeps it: a moment becomes local time where the column has no zone. */
    public String stored(Field field, String value) {
        return isColumn(field) || timeZone == null
                ? value
                : "(CAST(" + value + " AS timestamptz) AT TIME ZONE " + Sql.literal(timeZone) + ")";
    }

    /** Without a message's consumer, which is part of its key and in no column. */
    public List<Relation.Column> storedKeyParts() {
        return keyParts.stream().filter(source().columns()::contains).toList();
    }

    public boolean has(Field field) {
        return columns.containsKey(field);
    }

    /** The field as an expression, or a NULL of its type where the table lacks it. */
    public String sql(Field field) {
        String expression = expressions.get(field);
        if (expression != null) {
            return expression;
        }
        if (has(field)) {
            return alias + "." + column(field);
        }
        return switch (field.type) {
            case TIME -> "NULL::timestamptz";
            case INTEGER -> "NULL::int";
            case ANY -> "NULL::text";
        };
    }

    public String sql(Relation.Column column) {
        return column.of(alias);
    }

    /** The quoted name alone, as SET and INSERT want it. The field must be {@link #isStored stored}. */
    public String column(Field field) {
        if (!isStored(field)) {
            throw new UsageException(relation.fullName() + " has no column that holds \"" + field.word() + "\".");
        }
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
        if (keyParts.size() > 1) {
            return new CompositeKey(alias, keyParts).in(parameter);
        }
        return sql(Field.KEY) + " = ANY (CAST(" + parameter + " AS "
                + definition(Field.KEY).type() + "[]))";
    }

    /** True of the row whose key is a text expression, as a join wants it. It uses the key's index. */
    public String keyIs(String text) {
        return keyParts.size() > 1
                ? new CompositeKey(alias, keyParts).is(text)
                : sql(Field.KEY) + " = CAST(" + text + " AS "
                        + definition(Field.KEY).type() + ")";
    }

    /** An array with an element for each key, in the form that suits a join by {@link #keyIs}. */
    public String arrayForJoin(String array) {
        return keyParts.size() > 1 ? CompositeKey.uncounted(array) : array;
    }

    /** The table's columns that some SQL names, with or without the alias. */
    public Set<String> columnsIn(String sql) {
        return NAME.matcher(sql)
                .results()
                .map(MatchResult::group)
                .map(Sql::nameOf)
                .filter(relation.columnNames()::contains)
                .collect(Collectors.toSet());
    }

    public JobState stateOf(@Nullable String value) {
        for (Map.Entry<JobState, List<String>> meaning : stateValues.entrySet()) {
            if (value != null && meaning.getValue().contains(value)) {
                return meaning.getKey();
            }
        }
        return JobState.OTHER;
    }

    /** The value that an action writes for a state that the table has. */
    public String valueToWrite(JobState state) {
        return valuesOf(List.of(state)).getFirst();
    }

    /** A table with no cancelled state takes a cancel as a failure. */
    public JobState stateAfterCancel() {
        return states.contains(JobState.CANCELLED) ? JobState.CANCELLED : JobState.FAILED;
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
        if (rows.union() != null) {
            return rows.union().holds(values);
        }
        if (!rules.isEmpty() && !values.isEmpty()) {
            return values.stream()
                    .map(value -> rules.getOrDefault(value, "false"))
                    .collect(Collectors.joining(" OR ", "(", ")"));
        }
        return values.isEmpty()
                ? "false"
                : values.stream().map(Sql::literal).collect(Collectors.joining(", ", sql(Field.STATE) + " IN (", ")"));
    }
}
