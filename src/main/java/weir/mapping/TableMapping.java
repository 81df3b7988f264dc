package weir.mapping;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.queue.JobState;
import weir.queue.UsageException;

/**
 * One table of a {@link Mapping}.
 *
 * @param optional the queue may lack this table
 * @param columns the columns that the table must have
 * @param optionalColumns those that are used if it has them
 * @param states the values of the state column that mean each state; actions write the first
 * @param optionalStates states that the queue has only if an enum or a CHECK constraint lists their value
 */
public record TableMapping(
        @JsonProperty(required = true) String table,
        boolean optional,
        @JsonProperty(required = true) Map<Field, String> columns,
        @Nullable Map<Field, String> optionalColumns,
        @Nullable Map<String, List<String>> states,
        @Nullable Map<String, List<String>> optionalStates) {

    public TableMapping {
        if (table == null || columns == null || columns.containsValue(null)) {
            throw new UsageException("a table needs a \"table\" name and \"columns\" that each name a column.");
        }
    }

    void require(String part, Field... fields) {
        for (Field field : fields) {
            if (!columns.containsKey(field)) {
                throw new UsageException("\"" + part + "\" needs a column for \"" + field.word() + "\".");
            }
        }
        if (columns.containsKey(Field.STATE) && !certainStates().containsKey(JobState.QUEUED)) {
            throw new UsageException(
                    "\"" + part + "\" needs \"states\", with the values that mean \"queued\" at least.");
        }
        Set<String> seen = new HashSet<>();
        allStates().values().stream()
                .flatMap(List::stream)
                .filter(value -> !seen.add(value))
                .findFirst()
                .ifPresent(value -> {
                    throw new UsageException("\"" + part + "\" lists the state value \"" + value + "\" twice.");
                });
    }

    Map<Field, String> allColumns() {
        Map<Field, String> all = new EnumMap<>(Field.class);
        all.putAll(Objects.requireNonNullElse(optionalColumns, Map.of()));
        all.putAll(columns);
        return all;
    }

    Map<JobState, List<String>> certainStates() {
        return byState(states);
    }

    Map<JobState, List<String>> allStates() {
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
                byState.put(JobState.parse(word), values);
            });
        }
        return byState;
    }
}
