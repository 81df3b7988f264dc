package weir.mapping.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.model.Spelling;
import weir.model.UsageException;

/**
 * How each action is written to a mapping's jobs, where Weir's own UPDATE is not enough.
 * docs/action-mappings.md is the format.
 *
 * @param requeue absent if it is written as a retry is
 * @param touch set at every UPDATE, an undo's too, and never restored
 * @param goesLast a revived job joins the end of the line, whatever its enqueue time
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record ActionsMapping(
        @Nullable Recipe retry,
        @Nullable Recipe requeue,
        @Nullable Recipe cancel,
        @Nullable Recipe promote,
        @Nullable Recipe hold,
        @Nullable PauseSwitch pauseSwitch,
        @Nullable Map<String, SqlFragment> touch,
        @Nullable List<Rule> rules,
        boolean goesLast) {

    private static final int MAX_RULES = 50;

    /**
     * How one action is written.
     *
     * @param set by column, beside or in place of what Weir sets by itself
     * @param optionalSet the same, for columns that only some versions of the schema have
     * @param call made for each job in place of the UPDATE or DELETE
     * @param writes the columns that the call changes, which an undo restores
     * @param delete the job's row is deleted
     * @param early true of the scheduled jobs that the action makes due now
     * @param readOnly why the action is not possible
     */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public record Recipe(
            @Nullable Map<String, SqlFragment> set,
            @Nullable Map<String, SqlFragment> optionalSet,
            @Nullable SqlFragment call,
            @Nullable List<String> writes,
            boolean delete,
            @Nullable SqlFragment early,
            @Nullable Notice notifies,
            @Nullable String readOnly) {

        public static final Recipe PLAIN = new Recipe(null, null, null, null, false, null, null, null);

        public Recipe {
            requireValues(set);
            requireValues(optionalSet);
            if ((set != null || optionalSet != null) && (call != null || delete)) {
                throw new UsageException("\"set\" goes with neither \"call\" nor \"delete\". Keep one of them.");
            }
            if ((call != null && !delete) != (writes != null && !writes.isEmpty())
                    || (writes != null && writes.stream().anyMatch(Objects::isNull))) {
                throw new UsageException("\"writes\" lists the columns that a \"call\" changes, so that it can be"
                        + " undone. Give both or neither.");
            }
            set = Unmodifiable.mapOrNull(set);
            optionalSet = Unmodifiable.mapOrNull(optionalSet);
            writes = Unmodifiable.listOrNull(writes);
        }

        public static Recipe orPlain(@Nullable Recipe recipe) {
            return Objects.requireNonNullElse(recipe, PLAIN);
        }

        /** The same, with that notice unless it has one of its own. */
        public Recipe orNotifying(@Nullable Notice other) {
            return new Recipe(
                    set, optionalSet, call, writes, delete, early, notifies == null ? other : notifies, readOnly);
        }

        /** Whether it says how the row changes, as it must where no column holds the state. */
        public boolean changesRow() {
            return set != null || call != null || delete;
        }
    }

    /** A NOTIFY for each changed job of which {@code when} is true. All three are SQL, read before the change. */
    public record Notice(
            SqlFragment channel,
            SqlFragment payload,
            @Nullable SqlFragment when) {
        public Notice {
            if (channel == null || payload == null) {
                throw new UsageException("\"notifies\" needs a \"channel\" and a \"payload\".");
            }
        }
    }

    /**
     * A SQL condition. The jobs that match it are skipped, or get a note in the preview.
     *
     * @param on the actions that it bears on; absent for all
     * @param optional it is dropped where the table lacks a column that it names
     * @param skip a word or two for the journal; absent if the jobs go ahead
     * @param say a sentence, in which {@code {jobs}} stands for such as "3 jobs" if they go ahead
     */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public record Rule(
            @Nullable List<String> on,
            SqlFragment when,
            boolean optional,
            @Nullable String skip,
            String say) {
        public Rule {
            if (when == null || say == null || say.isBlank() || (skip != null && skip.isBlank())) {
                throw new UsageException("a rule needs \"when\" and \"say\", and a word in \"skip\" if it has that.");
            }

            if (on != null) {
                on.forEach(ActionsMapping::requireRecipeKey);
            }
            on = Unmodifiable.listOrNull(on);
        }

        public boolean bearsOn(String action) {
            return on == null || on.contains(action);
        }
    }

    public ActionsMapping {
        requireValues(touch);
        if (Stream.of(retry, requeue, promote, hold).anyMatch(recipe -> recipe != null && recipe.delete())) {
            throw new UsageException("only \"cancel\" may \"delete\".");
        }
        if (Stream.of(cancel, promote, hold).anyMatch(recipe -> recipe != null && recipe.early() != null)) {
            throw new UsageException("\"early\" is for \"retry\" and \"requeue\".");
        }
        if (rules != null && (rules.size() > MAX_RULES || rules.stream().anyMatch(Objects::isNull))) {
            throw new UsageException("\"rules\" takes up to " + MAX_RULES + " rules, and no null.");
        }
        touch = Unmodifiable.mapOrNull(touch);
        rules = Unmodifiable.listOrNull(rules);
    }

    /** What a mapping says of actions, which may be nothing. */
    public static ActionsMapping of(Mapping mapping) {
        return Objects.requireNonNullElse(
                mapping.actions(), new ActionsMapping(null, null, null, null, null, null, null, null, false));
    }

    public List<Rule> allRules() {
        return Objects.requireNonNullElse(rules, List.of());
    }

    static void requireValues(@Nullable Map<String, SqlFragment> values) {
        if (values != null && (values.isEmpty() || values.values().stream().anyMatch(Objects::isNull))) {
            throw new UsageException("name at least one column, each with its SQL in quotes, such as \"NULL\".");
        }
    }

    /** A rule may name each action for which this record has a {@link Recipe}. */
    private static void requireRecipeKey(@Nullable String word) {
        List<String> keys = Stream.of(ActionsMapping.class.getRecordComponents())
                .filter(part -> part.getType() == Recipe.class)
                .map(RecordComponent::getName)
                .toList();
        if (word == null || !keys.contains(word)) {
            throw new UsageException("\"" + word + "\" is not an action." + Spelling.suggest(String.valueOf(word), keys)
                    + " Use " + String.join(", ", keys.subList(0, keys.size() - 1)) + " or " + keys.getLast() + ".");
        }
    }
}
