package weir.mapping.detect;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.catalog.Relation;
import weir.mapping.detect.words.Vocabulary;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.ActionsMapping;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.StuckRule;
import weir.mapping.spec.TableMapping;
import weir.model.Answers;
import weir.model.Answers.Setting;
import weir.model.Delivery;
import weir.model.Field;
import weir.model.JobState;

/** Finds a home-made queue and maps it without asking the user. */
public final class MappingDetector {
    private MappingDetector() {}

    /**
     * The proposal for the one queue, or nothing if no table looks like a queue.
     *
     * @param table the table that the user named, if any
     * @throws AnswerNeededException saying what is ambiguous
     */
    public static Optional<Proposal> detect(Database database, @Nullable String table, Answers answers) {
        TableRanking ranking = new TableRanking(database);
        return ranking.choose(table).map(found -> ranking.examine(found).propose(answers));
    }

    /** What is still to be settled before a mapping that does not state its delivery may write; empty if nothing is. */
    public static Optional<String> whyReadOnly(Database database, MappedQueue queue, @Nullable Delivery answer) {
        TableRanking ranking = new TableRanking(database);
        Relation table = ranking.choose(queue.jobs().relation().sql()).orElseThrow();
        return new MappingFileCheck(ranking.examine(table), queue).whyReadOnly(answer);
    }

    /** What a mapping says, as far as answers can say it. */
    public static Answers answersIn(Mapping mapping) {
        TableMapping jobs = mapping.jobs();
        Answers answers =
                new Answers(Map.of(), Map.of(), Map.of(), Objects.requireNonNullElse(mapping.secretKeys(), List.of()));
        for (Field field : Proposal.FIELDS) {
            List<String> named = jobs.columns().containsKey(field)
                    ? PayloadKeys.names(field, jobs.columns().get(field))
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
        if (mapping.claimOrder() != null) {
            answers = answers.with(Setting.CLAIM_ORDER, mapping.claimOrder().text());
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
}
