package weir.mapping.detect;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.mapping.detect.words.Vocabulary;
import weir.mapping.spec.ActionsMapping;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.StuckRule;
import weir.mapping.spec.TableMapping;
import weir.model.Delivery;
import weir.model.Field;
import weir.model.JobState;
import weir.model.Worded;

/**
 * What the user has said of a table, which overrides what detection finds.
 *
 * @param columns a column's name for a field, or nothing to leave the field out
 * @param meanings by the state's value or, in a table with no state column, by the column that marks it
 * @param secretKeys those of the mapping file that is being corrected, which its successor must keep masking
 */
public record Answers(
        Map<Field, String> columns,
        Map<String, JobState> meanings,
        Map<Setting, String> settings,
        List<String> secretKeys) {
    public static final Answers NONE = new Answers(Map.of(), Map.of(), Map.of(), List.of());
    /** The answers that are one text each. */
    public enum Setting implements Worded {
        ZONE,
        STUCK_AFTER,
        STUCK_SINCE,
        DELIVERY,
        RETRY_TO
    }

    /** What a mapping says, as far as answers can say it. */
    public static Answers of(Mapping mapping) {
        TableMapping jobs = mapping.jobs();
        Answers answers =
                new Answers(Map.of(), Map.of(), Map.of(), Objects.requireNonNullElse(mapping.secretKeys(), List.of()));
        for (Field field : Proposal.FIELDS) {
            List<String> named = jobs.columns().containsKey(field)
                    ? jobs.columns().get(field).columns()
                    : List.of("");
            answers = named.size() == 1 ? answers.with(field, named.getFirst()) : answers;
        }
        ActionsMapping actions = ActionsMapping.of(mapping);
        boolean restricted = mapping.readOnly() != null
                || Stream.of(actions.retry(), actions.cancel())
                        .anyMatch(recipe -> recipe != null && recipe.readOnly() != null);
        boolean vouchedFor = !restricted && mapping.statedDelivery() != null;
        Map<String, List<String>> states = Objects.requireNonNullElse(jobs.states(), Map.of());
        for (Map.Entry<String, List<String>> state : states.entrySet()) {
            // A read-only mapping may list words that were only expected, and an answer would let them be written.
            if (restricted
                    && state.getValue().size() > 1
                    && state.getValue().stream().allMatch(value -> value.matches("\\D{2,}"))) {
                continue;
            }
            JobState meaning = JobState.parse(state.getKey());
            for (String value : state.getValue()) {
                // Actions write these two, and in such a file a usual word may only be detection's guess.
                boolean guessed = !vouchedFor
                        && (meaning == JobState.QUEUED || meaning == JobState.FAILED)
                        && Vocabulary.state(value).equals(Optional.of(meaning));
                answers = guessed ? answers : answers.with(value, meaning);
            }
        }
        if (jobs.timeZone() != null) {
            answers = answers.with(Setting.ZONE, jobs.timeZone());
        }
        StuckRule stuck = mapping.stuck();
        if (stuck != null && stuck.after() != null) {
            answers = answers.with(Setting.STUCK_AFTER, stuck.after())
                    .with(Setting.STUCK_SINCE, String.join("", stuck.since().columns()));
        }
        List<String> queued = states.get(JobState.QUEUED.word());
        answers = answers.with(mapping.statedDelivery());
        return vouchedFor && queued != null ? answers.with(Setting.RETRY_TO, queued.getFirst()) : answers;
    }

    /** Null is no answer, and changes nothing. */
    public Answers with(@Nullable Delivery delivery) {
        return delivery == null ? this : with(Setting.DELIVERY, delivery.word());
    }

    /** Another state column has other values, so what was said of the old ones goes. */
    public Answers with(Field field, String column) {
        Answers kept = field == Field.STATE
                ? new Answers(columns, Map.of(), both(settings, Map.of(Setting.RETRY_TO, "")), secretKeys)
                : this;
        return kept.and(new Answers(Map.of(field, column), Map.of(), Map.of(), List.of()));
    }

    public Answers with(String value, JobState meaning) {
        return and(new Answers(Map.of(), Map.of(value, meaning), Map.of(), List.of()));
    }

    /** An empty text takes the answer back. */
    public Answers with(Setting setting, String text) {
        return and(new Answers(Map.of(), Map.of(), Map.of(setting, text), List.of()));
    }

    public Answers and(Answers later) {
        return new Answers(
                both(columns, later.columns),
                both(meanings, later.meanings),
                both(settings, later.settings),
                secretKeys);
    }

    public Optional<String> get(Setting setting) {
        return Optional.ofNullable(settings.get(setting)).filter(text -> !text.isBlank());
    }

    /** As {@code weir detect} takes them. */
    String options() {
        List<String> options = new ArrayList<>();
        columns.forEach((field, column) -> options.add("--column " + quoted(field.word() + "=" + column)));
        meanings.forEach((value, state) -> options.add("--state " + quoted(value + "=" + state.word())));
        settings.forEach((setting, text) -> options.add("--" + setting.word().replace('_', '-') + " " + quoted(text)));
        return String.join(" ", options);
    }

    /** Names and values come from the database, and the user may paste them into a shell. */
    static String quoted(String argument) {
        return argument.matches("[\\p{L}\\p{N}_=./-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }

    private static <K, V> Map<K, V> both(Map<K, V> earlier, Map<K, V> later) {
        Map<K, V> all = new LinkedHashMap<>(earlier);
        all.putAll(later);
        return all;
    }
}
