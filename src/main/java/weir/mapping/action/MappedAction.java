package weir.mapping.action;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;

/**
 * One action of a mapping as SQL for a real table.
 *
 * @param set by column name
 * @param kept the columns whose values the journal keeps for an undo
 * @param early true of the scheduled jobs that it makes due now
 */
public record MappedAction(
        Map<String, String> set,
        @Nullable String call,
        boolean deletes,
        List<Relation.Column> kept,
        String early,
        @Nullable Notice notice,
        List<Rule> skips,
        List<Rule> notes) {

    /** Nothing beyond what Weir does by itself. */
    public static final MappedAction PLAIN =
            new MappedAction(Map.of(), null, false, List.of(), "false", null, List.of(), List.of());

    /** An undo that puts those columns back, beside Weir's own. */
    public static MappedAction restoring(List<Relation.Column> columns) {
        return new MappedAction(Map.of(), null, false, columns, "false", null, List.of(), List.of());
    }

    public record Notice(String channel, String payload, String when) {}

    /** The word is empty for a rule that only adds a note. The sentence is empty for a skip that Weir itself explains. */
    public record Rule(String when, String word, String sentence) {}

    public boolean takesAdvisoryLocks() {
        return (set.values() + " " + call).toLowerCase(Locale.ROOT).contains("_advisory_");
    }

    /** The index of the first of the skips that is true of a job, or NULL. */
    public String firstSkip() {
        return skips.isEmpty()
                ? "NULL::int"
                : IntStream.range(0, skips.size())
                        .mapToObj(i -> "WHEN " + skips.get(i).when() + " THEN " + i)
                        .collect(Collectors.joining("\n        ", "CASE ", " END"));
    }

    /** An array that tells for each of the notes whether it is true of a job. */
    public String noted() {
        return notes.stream()
                .map(note -> note.when() + " IS TRUE")
                .collect(Collectors.joining(", ", "ARRAY[", "]::boolean[]"));
    }
}
