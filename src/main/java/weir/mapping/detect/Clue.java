package weir.mapping.detect;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.model.Answers;
import weir.model.Doubt;
import weir.model.JobState;

/**
 * Something in the rows that a mapping does not explain.
 *
 * @param name what {@code --state NAME=STATE} calls those jobs: a state's value, or a part of a state such as {@code queued+paused}
 * @param column the column or side table that shows it
 * @param counted the state that the mapping gives them
 * @param proof the evidence leaves no other reading than {@code likely}
 * @param evidence a sentence; empty if the rows show nothing now, and the clue is only there to take an answer
 * @param change makes a mapping count those jobs in a state
 */
record Clue(
        String name,
        @Nullable String column,
        JobState counted,
        JobState likely,
        boolean proof,
        String evidence,
        BiConsumer<MappingEdit, JobState> change) {
    static String part(JobState whole, String mark) {
        return whole.word() + "+" + mark;
    }

    static boolean isPart(String name) {
        return Stream.of(JobState.values()).anyMatch(state -> name.startsWith(part(state, "")));
    }

    StateMeaning meaning() {
        return new StateMeaning(name, proof ? Guess.likely(likely, evidence) : Guess.unsure(counted, evidence));
    }

    Doubt doubt() {
        Map<String, Answers> choices = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(likely, counted).filter(state -> state != JobState.OTHER),
                        Stream.concat(Stream.of(JobState.QUEUED, JobState.RUNNING), Stream.of(JobState.values())))
                .forEach(state -> choices.put(state.title(), Answers.NONE.with(name, state)));
        // With no lead, the jobs may belong to any count.
        Set<JobState> touches = likely == counted ? EnumSet.allOf(JobState.class) : EnumSet.of(counted, likely);
        String options = likely == counted
                ? "--state " + Answers.quoted(name + "=STATE")
                : Answers.NONE.with(name, likely).options() + " or "
                        + Answers.NONE.with(name, counted).options();
        return Doubt.ofCounts(
                evidence + " What state are they in? Weir counts them as " + (proof ? likely : counted).word() + ".",
                options,
                choices,
                column,
                isPart(name) ? null : name,
                touches);
    }
}
