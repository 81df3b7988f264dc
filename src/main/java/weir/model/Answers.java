package weir.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a table, which overrides what detection finds.
 *
 * @param columns a column's name for a field, or nothing to leave the field out
 * @param meanings by the state's value or, in a table with no state column, by the column that marks it. A name
 *     such as {@code queued+paused} stands for a part of one state
 * @param secretKeys those of the mapping file that is being corrected, which its successor must keep masking
 */
public record Answers(
        Map<Field, String> columns,
        Map<String, JobState> meanings,
        Map<Setting, String> settings,
        List<String> secretKeys) {
    public Answers {
        settings = new LinkedHashMap<>(settings);
        settings.values().removeIf(String::isBlank);
        settings = Collections.unmodifiableMap(settings);
    }

    public static final Answers NONE = new Answers(Map.of(), Map.of(), Map.of(), List.of());
    /** The answers that are one text each. */
    public enum Setting implements Worded {
        ZONE,
        STUCK_AFTER,
        STUCK_SINCE,
        DELIVERY,
        RETRY_TO,
        CLAIM_ORDER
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

    public Answers withMeanings(Map<String, JobState> instead) {
        return new Answers(columns, instead, settings, secretKeys);
    }

    /** An empty text takes the answer back. */
    public Answers with(Setting setting, String text) {
        return new Answers(columns, meanings, both(settings, Map.of(setting, text)), secretKeys);
    }

    public Answers and(Answers later) {
        return new Answers(
                both(columns, later.columns),
                both(meanings, later.meanings),
                both(settings, later.settings),
                secretKeys);
    }

    public Optional<String> get(Setting setting) {
        return Optional.ofNullable(settings.get(setting));
    }

    /** As {@code weir detect} takes them. */
    public String options() {
        List<String> options = new ArrayList<>();
        columns.forEach((field, column) -> options.add("--column " + quoted(field.word() + "=" + column)));
        meanings.forEach((value, state) -> options.add("--state " + quoted(value + "=" + state.word())));
        settings.forEach((setting, text) -> options.add("--" + setting.word().replace('_', '-') + " " + quoted(text)));
        return String.join(" ", options);
    }

    /** Names and values come from the database, and the user may paste them into a shell. */
    public static String quoted(String argument) {
        return argument.matches("[\\p{L}\\p{N}_=+./-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }

    private static <K, V> Map<K, V> both(Map<K, V> earlier, Map<K, V> later) {
        Map<K, V> all = new LinkedHashMap<>(earlier);
        all.putAll(later);
        return all;
    }

    /** Whether these leave each of those answers as it is. */
    public boolean includes(Answers others) {
        return and(others).equals(this);
    }
}
