package weir.mapping.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;

/**
 * The library's own way to take an action, which Weir offers for copying where it does not write.
 *
 * @param on the actions that it stands for, such as "retry"
 * @param appliesTo the states of the jobs that it takes
 * @param run its text, with {@code {ids}} for the jobs
 * @param place where to run it, such as "in the Rails console"
 * @param id the field by which the library knows a job; the key if absent
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record CommandTemplate(
        List<String> on,
        List<String> appliesTo,
        Language language,
        String run,
        String place,
        @Nullable Field id) {
    private static final String IDS = "{ids}";

    /** How ids are quoted and listed. */
    public enum Language {
        SHELL,
        RUBY,
        /** Java reads the same strings. */
        CSHARP;

        @JsonCreator
        static Language parse(String typed) {
            return Arrays.stream(values())
                    .filter(language -> language.word().equalsIgnoreCase(typed.strip()))
                    .findFirst()
                    .orElseThrow(() -> new UsageException("\"" + typed + "\" is not shell, ruby or csharp."));
        }

        @JsonValue
        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        private String quote(String text) {
            return switch (this) {
                case SHELL -> "'" + text.replace("'", "'\\''") + "'";
                case RUBY -> "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
                case CSHARP -> '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
            };
        }
    }

    public CommandTemplate {
        if (on == null || appliesTo == null || language == null || run == null || place == null) {
            throw new UsageException("a command needs \"on\", \"applies_to\", \"language\", \"run\" and \"place\".");
        }
        if (!run.contains(IDS) || !isSafeToPaste(run)) {
            throw new UsageException("\"run\" must be one line of visible text that has " + IDS + ".");
        }
        on = on.stream()
                .map(action -> String.valueOf(action).strip().toLowerCase(Locale.ROOT))
                .toList();
        if (on.isEmpty() || !on.stream().allMatch(action -> action.matches("retry|requeue|cancel"))) {
            throw new UsageException("\"on\" takes retry, requeue and cancel.");
        }
        appliesTo.forEach(word -> TableMapping.state(String.valueOf(word)));
        appliesTo = List.copyOf(appliesTo);
    }

    /** No quoting makes a line end or an escape sequence safe in a terminal, or shows a reader what is invisible. */
    public static boolean isSafeToPaste(String text) {
        return text.matches("[^\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+");
    }

    public List<JobState> states() {
        return appliesTo.stream().map(TableMapping::state).toList();
    }

    public Field idField() {
        return Objects.requireNonNullElse(id, Field.KEY);
    }

    /** Each id must be {@link #isSafeToPaste}. */
    public String text(List<String> ids) {
        return run.replace(
                IDS,
                ids.stream().map(language::quote).collect(Collectors.joining(language == Language.SHELL ? " " : ", ")));
    }
}
