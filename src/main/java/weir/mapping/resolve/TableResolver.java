package weir.mapping.resolve;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.resolve.FragmentChecker.Mistake;
import weir.mapping.spec.FieldExpression;
import weir.mapping.spec.SqlFragment;
import weir.mapping.spec.StateRule;
import weir.mapping.spec.StuckRule;
import weir.mapping.spec.TableMapping;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;
import weir.sql.Sql;

/** Fits one table of a mapping to a real table, or says what stands in the way. */
final class TableResolver {
    private static final String ZONELESS = "timestamp without time zone";

    private final Transaction transaction;
    private final TableMapping mapping;
    private final String part;
    private final String alias;
    private final FragmentChecker fragments;
    private final Map<Field, Relation.Column> columns = new EnumMap<>(Field.class);
    private final Map<Field, String> expressions = new EnumMap<>(Field.class);
    private final List<Relation.Column> keyParts = new ArrayList<>();
    private final Relation shape;
    private final @Nullable MappedTable earlier;
    private RowSource rows;
    private boolean keyedByJob;

    /**
     * Starts from the table's own columns.
     *
     * @param part its key in the mapping, whose first letter is its alias
     * @param read the table itself, or the view that is read in its place
     * @param earlier the fit before this one, if there was one
     */
    TableResolver(
            Transaction transaction,
            TableMapping mapping,
            String part,
            Relation table,
            Relation read,
            @Nullable MappedTable earlier) {
        this.earlier = earlier;
        this.transaction = transaction;
        this.mapping = mapping;
        this.part = part;
        this.alias = part.substring(0, 1);
        this.fragments = new FragmentChecker(transaction, table, alias);
        this.shape = mapping.shape(table.withColumns(read.columns()));
        this.rows = new RowSource(
                read,
                mapping.consumers() == null
                        ? List.of()
                        : new ConsumerRows(transaction, read, mapping)
                                .branches(
                                        earlier == null
                                                ? List.of()
                                                : earlier.rows().branches()),
                List.of(),
                null);
    }

    /** For a side table that points to jobs: it has one row for each, and its SQL may name their columns too. */
    TableResolver pointingTo(MappedTable jobs) {
        fragments.alsoRead(jobs.target());
        keyedByJob = true;
        return this;
    }

    /** Returns the earlier fit, with no query, if the table is as it was then. */
    MappedTable fit(@Nullable StuckRule stuck) {
        boolean unchanged = earlier != null
                && earlier.relation().equals(shape)
                && earlier.source().equals(rows.read())
                && earlier.rows().branches().equals(rows.branches());
        return earlier != null && unchanged ? earlier : transaction.piecemeal(() -> fitAfresh(stuck));
    }

    private MappedTable fitAfresh(@Nullable StuckRule stuck) {
        if (mapping.where() != null) {
            rows = rows.where(condition(part + ".where", mapping.where()));
        }
        mapping.allColumns().forEach((field, expression) -> {
            if (mapping.columns().containsKey(field) || (expression.fits(shape, alias) && mayRead(expression))) {
                String section = mapping.columns().containsKey(field) ? ".columns." : ".optional_columns.";
                place(part + section + field.word(), field, expression);
            }
        });
        if (keyedByJob) {
            columns.put(Field.KEY, definition(Field.JOB));
            keyParts.add(definition(Field.JOB));
        }
        if (stuck != null) {
            place("stuck.since", Field.LEASE_EXPIRES, stuck.since());
            Relation.Column since = definition(Field.LEASE_EXPIRES);
            compute(
                    Field.LEASE_EXPIRES,
                    LivenessResolver.expiry(stuck, expressions.getOrDefault(Field.LEASE_EXPIRES, since.of(alias))),
                    since.type());
        }
        Map<String, String> rules = rules();
        Map<JobState, List<String>> values = new EnumMap<>(JobState.class);
        Set<JobState> states = EnumSet.noneOf(JobState.class);
        if (columns.containsKey(Field.STATE)) {
            fitStates(definition(Field.STATE), values, states);
        }
        return new MappedTable(
                shape, alias, columns, values, states, rows, expressions, rules, null, keyParts, mapping.timeZone());
    }

    /** An optional field is left out where it needs a table that is missing, or closed to this role. */
    private boolean mayRead(FieldExpression expression) {
        return expression.fragmentFor(shape, alias).stream()
                .flatMap(fragment -> fragment.tablesBeside().stream())
                .allMatch(table -> transaction
                        .query("SELECT has_any_column_privilege(to_regclass(:table), 'SELECT') IS TRUE")
                        .bind("table", Sql.identifier(shape.schema()) + "." + table)
                        .mapTo(Boolean.class)
                        .one());
    }

    private String condition(String place, SqlFragment fragment) {
        return fragments.condition(place, fragments.admit(place, fragment, shape), rows);
    }

    private void place(String place, Field field, FieldExpression expression) {
        List<Relation.Column> named = expression.columns().stream()
                .map(name -> FragmentChecker.column(place, shape, name))
                .toList();
        if (field == Field.KEY) {
            keyParts.addAll(named);
        }
        if (named.size() > 1) {
            compute(field, new CompositeKey(alias, named).text(), "text");
        } else if (named.size() == 1) {
            columns.put(field, named.getFirst());
        } else {
            SqlFragment fragment = expression
                    .fragmentFor(shape, alias)
                    .orElse(expression.alternatives().getLast());
            String sql = "(" + fragments.admit(place, fragment, shape) + ")";
            compute(field, sql, fragments.typeOf(place, sql, rows));
        }
        checkType(field);
    }

    private void checkType(Field field) {
        Relation.Column column = definition(field);
        String zone = mapping.timeZone();
        if (field.type == Field.Type.TIME && column.type().equals(ZONELESS) && zone != null) {
            // Weir's transactions are in UTC, where the bare column is right and its index serves.
            if (!ZoneId.of(zone).normalized().equals(ZoneOffset.UTC)) {
                expressions.put(
                        field,
                        "(" + expressions.getOrDefault(field, column.of(alias)) + " AT TIME ZONE " + Sql.literal(zone)
                                + ")");
            }
        } else if (!column.type().matches(field.type.pattern)) {
            throw new UsageException((column.name().isEmpty() ? "The SQL" : "The column " + column.name()) + " of "
                    + shape.fullName() + " is " + column.type() + ", but Weir needs " + field.type.wanted + " for "
                    + field.word() + "."
                    + (field.type == Field.Type.TIME && column.type().equals(ZONELESS)
                            ? " Say which zone it is in with \"time_zone\" in a mapping file."
                            : ""));
        }
    }

    /** For each value that the rules give, a predicate in the rules' own terms, which an index may serve. */
    private Map<String, String> rules() {
        Map<String, String> predicates = new LinkedHashMap<>();
        List<String> earlier = new ArrayList<>();
        StringBuilder cases = new StringBuilder("(CASE");
        for (StateRule rule : mapping.rules()) {
            String when = rule.when() == null
                    ? "true"
                    : condition(part + ".state_rules." + earlier.size() + ".when", rule.when());
            predicates.merge(
                    rule.value(),
                    earlier.stream()
                            .map(taken -> " AND " + taken + " IS NOT TRUE")
                            .collect(Collectors.joining("", when, "")),
                    (one, other) -> one + " OR " + other);
            cases.append(" WHEN ").append(when).append(" THEN ").append(Sql.literal(rule.value()));
            earlier.add(when);
        }
        if (!predicates.isEmpty()) {
            compute(Field.STATE, cases + " END)", "text");
        }
        return predicates;
    }

    private void fitStates(Relation.Column state, Map<JobState, List<String>> values, Set<JobState> states) {
        mapping.allStates().forEach((meaning, texts) -> {
            // An enum refuses even to be compared with a value that it lacks.
            List<String> possible = texts.stream()
                    .filter(text -> state.labels().isEmpty() || state.labels().contains(text))
                    .toList();
            if (!possible.isEmpty()) {
                if (state.labels().isEmpty() && !state.type().matches("text|character varying|bpchar")) {
                    checkSpelling(state, possible);
                }
                values.put(meaning, possible);
                if (allows(state, possible.getFirst(), mapping.certainStates().containsKey(meaning))) {
                    states.add(meaning);
                }
            }
        });
    }

    /** Rows' values come back as text, so "t" for a boolean or "01" for a number would match in SQL and not in Weir. */
    private void checkSpelling(Relation.Column state, List<String> values) {
        for (String value : values) {
            String printed = fragments.printed(part + ".states", value, state.type());
            if (!printed.equals(value)) {
                throw new Mistake(part + ".states", "write \"" + value + "\" as \"" + printed + "\".");
            }
        }
    }

    private static boolean allows(Relation.Column state, String value, boolean unlessListed) {
        if (!state.labels().isEmpty()) {
            return true;
        }
        // PostgreSQL prints an IN list as = ANY, with its numbers bare.
        if (!state.checks().contains("= ANY")) {
            return unlessListed;
        }
        return state.checks().contains("'" + value.replace("'", "''") + "'")
                || (value.matches("\\d+") && state.checks().matches("(?s).*\\b" + value + "\\b.*"));
    }

    private void compute(Field field, String sql, String type) {
        columns.put(field, Relation.Column.computed("", type));
        expressions.put(field, sql);
    }

    private Relation.Column definition(Field field) {
        return Objects.requireNonNull(columns.get(field));
    }
}
