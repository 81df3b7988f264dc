package weir.mapping.detect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.sample.StateValues;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.Vocabulary;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.ActionsMapping;
import weir.model.Delivery;
import weir.model.Doubt;
import weir.model.Field;
import weir.model.JobState;

/**
 * Decides whether a mapping file that does not state its delivery may write, by the checks that a detected table gets. Detection used to
 * save such files on no evidence, and nothing tells them from one that a developer wrote.
 */
final class MappingFileCheck {
    private final TableEvidence jobs;
    private final MappedQueue queue;
    private final ColumnRoles roles;

    MappingFileCheck(TableEvidence jobs, MappedQueue queue) {
        this.jobs = jobs;
        this.queue = queue;
        this.roles = jobs.rolesIn(queue.jobs());
    }

    Optional<String> whyReadOnly(@Nullable Delivery answer) {
        Optional<StateGroups> states = roles.get(ColumnRole.STATE).map(this::states);
        List<Doubt> others = new ArrayList<>(new StateElsewhereCheck(jobs, roles, columnsWritten()).doubts());
        states.ifPresent(found -> {
            others.addAll(new DoubtfulValueCheck(jobs, roles, found).doubts());
            others.addAll(new ClaimEvidence(jobs, roles, found)
                    .unmetByRetry(columnsWritten(), queue.jobs().has(Field.MAX_ATTEMPTS)));
        });
        Guess<String> delivery = answer != null
                ? Guess.chosen(answer.word())
                : states.map(found -> new DeliveryEvidence(jobs, roles, found).delivery())
                        .orElseGet(this::withComputedState);
        List<String> sentences = new ArrayList<>();
        if (delivery.value().equals(Delivery.OUTBOX.word())) {
            sentences.add("Workers hear of these jobs through an outbox, which the mapping's actions do not write to.");
        } else if (delivery.isUnsure()) {
            sentences.add(delivery.why());
        }
        others.forEach(doubt -> sentences.add(doubt.sentence()));
        if (sentences.isEmpty()) {
            return Optional.empty();
        }
        String cure = others.isEmpty() && delivery.isUnsure()
                ? "\nIf workers do look in the table, give --delivery poll, or add \"delivery\": \"poll\" to a mapping file."
                : "\nOnce a developer has checked what the mapping's actions write, a mapping file that states its \"delivery\" allows them.";
        return Optional.of(
                sentences.stream().collect(Collectors.joining("\n- ", Proposal.readOnlyOpening(jobs.table()), cure)));
    }

    private Set<String> columnsWritten() {
        ActionsMapping actions = ActionsMapping.of(queue.mapping());
        ActionsMapping.Recipe retry = ActionsMapping.Recipe.orPlain(actions.retry());
        Set<String> written = new HashSet<>(Objects.requireNonNullElse(retry.writes(), List.of()));
        Stream.of(actions.touch(), retry.set()).filter(Objects::nonNull).forEach(set -> written.addAll(set.keySet()));
        Stream.of(Field.LEASE_EXPIRES, Field.READY_AT, Field.FINISHED_AT)
                .filter(queue.jobs()::isStored)
                .forEach(field -> written.add(queue.jobs().definition(field).name()));
        return written;
    }

    /** Where the file differs from what the word usually means, a person must have said so. */
    private StateGroups states(Column state) {
        StateValues values = jobs.values(state);
        Map<String, JobState> answers = new HashMap<>();
        for (String value : values.all()) {
            JobState mapped = queue.jobs().stateOf(value);
            if (mapped != JobState.OTHER
                    && mapped != Vocabulary.state(values.word(value)).orElse(JobState.OTHER)) {
                answers.put(value, mapped);
            }
        }
        return new StateGroups(jobs.meaningsOf(state, roles), answers);
    }

    private Guess<String> withComputedState() {
        boolean leased = queue.mapping().stuck() == null && queue.jobs().has(Field.LEASE_EXPIRES);
        return (leased || roles.named(ColumnRole.CLAIM).findAny().isPresent()) && !roles.has(ColumnRole.BROKER)
                ? Guess.sure(Delivery.POLL.word(), "Workers lock the job that they take.")
                : Guess.unsure("", DeliveryEvidence.NO_EVIDENCE);
    }
}
