package weir.mapping.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;
import weir.model.Field;
import weir.model.JobState;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.sql.Sql;

/**
 * One table of a {@link Mapping}.
 *
 * @param optional the queue may lack this table
 * @param anyName a table of another name will do if it has the columns
 * @param view read in the table's place by a role that cannot see the table's rows
 * @param consumers its readers, if it holds messages; a row is then read once for each, see {@link weir.mapping.resolve.ConsumerRows}
 * @param where true of the rows that belong to the queue
 * @param timeZone what its timestamps without a zone are in
 * @param columns the fields that the table must have
 * @param optionalColumns those that are used if it has them
 * @param states the values of the state column that mean each state; actions write the first
 * @param optionalStates states that the queue has only if an enum or a CHECK constraint lists their value
 * @param stateRules in place of a state column: the first rule that holds gives a row's state
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record TableMapping(
        String table,
        boolean optional,
        boolean anyName,
        @Nullable String view,
        @Nullable List<MessageConsumer> consumers,
        @Nullable SqlFragment where,
        @Nullable String timeZone,
        Map<Field, FieldExpression> columns,
        @Nullable Map<Field, FieldExpression> optionalColumns,
        @Nullable Map<String, List<String>> states,
        @Nullable Map<String, List<String>> optionalStates,
        @Nullable List<StateRule> stateRules) {

    public TableMapping {
        if (table == null
                || columns == null
                || Stream.of(columns, optionalColumns)
                        .filter(Objects::nonNull)
                        .flatMap(fields -> fields.values().stream())
                        .anyMatch(Objects::isNull)) {
            throw new UsageException("a table needs a \"table\" name and \"columns\" that each name a column.");
        }
        if (consumers != null && consumers.stream().anyMatch(Objects::isNull)) {
            throw new UsageException("each of the \"consumers\" must be described.");
        }
        // Read here only so that a mistake in them is reported at this table.
        byState(states);
        byState(optionalStates);
        if (timeZone != null) {
            timeZone = zone(timeZone);
        }
        if (stateRules != null
                && (stateRules.isEmpty()
                        || stateRules.stream().anyMatch(Objects::isNull)
                        || stateRules.stream().limit(stateRules.size() - 1).anyMatch(rule -> rule.when() == null))) {
            throw new UsageException("\"state_rules\" needs rules, each with a \"when\" unless it is the last.");
        }
        if (stateRules != null && (columns.containsKey(Field.STATE) || states != null || optionalStates != null)) {
            throw new UsageException("\"state_rules\" replaces the \"state\" column and \"states\". Keep one way.");
        }
        consumers = Unmodifiable.listOrNull(consumers);
        columns = Unmodifiable.map(columns);
        optionalColumns = Unmodifiable.mapOrNull(optionalColumns);
        states = Unmodifiable.listsOrNull(states);
        optionalStates = Unmodifiable.listsOrNull(optionalStates);
        stateRules = Unmodifiable.listOrNull(stateRules);
    }

    /** A table whose fields are all required, with the values of its state column if it has one. */
    public static TableMapping of(
            String table,
            Map<Field, FieldExpression> columns,
            @Nullable Map<String, List<String>> states,
            @Nullable String timeZone) {
        return new TableMapping(table, false, false, null, null, null, timeZone, columns, null, states, null, null);
    }

    /** Only names of places: PostgreSQL reads an offset such as +02 with the opposite sign. */
    private static String zone(String typed) {
        Set<String> zones = ZoneId.getAvailableZoneIds();
        return zones.stream()
                .filter(zone -> zone.equalsIgnoreCase(typed.strip().replace(' ', '_')))
                .findFirst()
                .orElseThrow(() -> new UsageException("\"" + typed + "\" is not a time zone."
                        + Spelling.suggest(typed, zones) + " Write a name such as \"UTC\" or \"Europe/Paris\"."));
    }

    static JobState state(String word) {
        try {
            return JobState.parse(word);
        } catch (UsageException unknown) {
            throw new UsageException(unknown.getMessage()
                    + Spelling.suggest(
                            word,
                            Arrays.stream(JobState.values()).map(JobState::word).toList()));
        }
    }

    void require(String part, Field... fields) {
        for (Field field : fields) {
            if (!columns.containsKey(field) && !(field == Field.STATE && stateRules != null)) {
                throw new UsageException("\"" + part + "\" needs a column for \"" + field.word() + "\".");
            }
        }
        allColumns().forEach((field, expression) -> {
            if (expression.columns().size() > 1 && !(field == Field.KEY && part.matches("jobs|side_tables"))) {
                throw new UsageException("\"" + part + "\" gives several columns for \"" + field.word()
                        + "\". Only a job's key may have several.");
            }
        });

        Set<String> seen = new HashSet<>();
        allStates().values().stream()
                .flatMap(List::stream)
                .filter(value -> !seen.add(value))
                .findFirst()
                .ifPresent(value -> {
                    throw new UsageException("\"" + part + "\" lists the state value \"" + value + "\" twice.");
                });
    }

    boolean hasQueuedState() {
        return certainStates().containsKey(JobState.QUEUED);
    }

    void requireQueuedState(String part) {
        if (!hasQueuedState()) {
            throw new UsageException(
                    "\"" + part + "\" needs \"states\", with the values that mean \"queued\" at least.");
        }
    }

    public Map<Field, FieldExpression> allColumns() {
        Map<Field, FieldExpression> all = new EnumMap<>(Field.class);
        all.putAll(Objects.requireNonNullElse(optionalColumns, Map.of()));
        all.putAll(columns);
        return all;
    }

    /** The columns that a table must have by name. */
    public List<String> namedColumns() {
        return columns.values().stream()
                .flatMap(expression -> expression.columns().stream())
                .toList();
    }

    /** Whether the table has the columns that this mapping cannot do without. */
    public boolean fits(Relation relation, String alias) {
        Relation shape = shape(relation);
        return relation.name().startsWith(prefix())
                && (consumers == null
                        || consumers.stream()
                                .allMatch(
                                        reader -> relation.column(reader.flag()).isPresent()))
                && columns.values().stream().allMatch(expression -> expression.fits(shape, alias))
                && Stream.concat(Stream.of(where), rules().stream().map(StateRule::when))
                        .allMatch(sql -> sql == null || sql.fits(shape, alias));
    }

    /** What comes before the * that a name may end in; empty for a plain name. */
    private String prefix() {
        return table.endsWith("*") ? table.substring(0, table.length() - 1) : "";
    }

    /** Its name beside a jobs table, where a * stands for what it does in that table's name. */
    public String nameBeside(TableMapping jobs, Relation found) {
        return table.endsWith("*")
                ? Sql.identifier(found.schema()) + "."
                        + Sql.identifier(found.name()
                                .replaceFirst("^" + Pattern.quote(jobs.prefix()), Matcher.quoteReplacement(prefix())))
                : table;
    }

    /** The table with all the columns that this mapping's SQL may name. */
    public Relation shape(Relation relation) {
        return consumers == null
                ? relation
                : relation.withColumns(Stream.concat(relation.columns().stream(), MessageConsumer.COLUMNS.stream())
                        .toList());
    }

    public List<StateRule> rules() {
        return Objects.requireNonNullElse(stateRules, List.of());
    }

    public Map<JobState, List<String>> certainStates() {
        Map<JobState, List<String>> certain = byState(states);
        for (StateRule rule : rules()) {
            certain.merge(
                    state(rule.state()),
                    List.of(rule.value()),
                    (known, more) -> Stream.concat(known.stream(), more.stream())
                            .distinct()
                            .toList());
        }
        return certain;
    }

    public Map<JobState, List<String>> allStates() {
        Map<JobState, List<String>> all = byState(optionalStates);
        all.putAll(certainStates());
        return all;
    }

    private static Map<JobState, List<String>> byState(@Nullable Map<String, List<String>> byWord) {
        Map<JobState, List<String>> byState = new EnumMap<>(JobState.class);
        if (byWord != null) {
            byWord.forEach((word, values) -> {
                if (values == null || values.isEmpty() || values.stream().anyMatch(Objects::isNull)) {
                    throw new UsageException("the state \"" + word + "\" needs at least one value.");
                }
                if (byState.put(state(word), values) != null) {
                    throw new UsageException("the state \"" + word + "\" is given twice.");
                }
            });
        }
        return byState;
    }
}
