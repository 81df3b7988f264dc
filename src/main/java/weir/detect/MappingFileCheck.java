package weir.detect;

import java.util.ArrayList;
import java.util.EnumMap;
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
import weir.detect.Table.Column;
import weir.mapping.ActionsMapping;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.Delivery;
import weir.queue.JobState;

/**
 * Holds a mapping file that does not state its delivery to the same evidence as a detected table. Detection used to
 * save such files on no evidence, and nothing tells them from one that a developer wrote.
 */
final class MappingFileCheck {
    private final Examination jobs;
    private final MappedQueue queue;
    private final Roles roles;

    MappingFileCheck(Examination jobs, MappedQueue queue) {
        this.jobs = jobs;
        this.queue = queue;
        MappedTable mapped = queue.jobs();
        Map<Role, Optional<Column>> given = new EnumMap<>(Role.class);
        given.put(Role.STATE, Optional.empty());
        Proposal.FIELDS.stream()
                .filter(mapped::isStored)
                .forEach(field -> given.put(
                        Role.of(field),
                        jobs.table().columns().stream()
                                .filter(column -> column.name()
                                        .equals(mapped.definition(field).name()))
                                .findFirst()));
        this.roles = new Roles(jobs.table(), given, (_, _) -> true);
    }

    Optional<String> whyReadOnly(@Nullable Delivery answer) {
        Optional<States> states = roles.get(Role.STATE).map(this::states);
        List<Doubt> others = new ArrayList<>(new OtherState(jobs, roles, columnsWritten()).doubts());
        states.ifPresent(found -> others.addAll(new UnsettledValues(jobs, roles, found).doubts()));
        Finding<String> delivery = answer != null
                ? Finding.chosen(answer.word())
                : states.map(found -> new Handoff(jobs, roles, found).delivery())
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
        ActionsMapping.Recipe retry = actions.recipe("retry");
        Set<String> written = new HashSet<>(Objects.requireNonNullElse(retry.writes(), List.of()));
        Stream.of(actions.touch(), retry.set()).filter(Objects::nonNull).forEach(set -> written.addAll(set.keySet()));
        return written;
    }

    /** Where the file differs from what the word usually means, a person must have said so. */
    private States states(Column state) {
        Values values = jobs.values(state);
        Map<String, JobState> answers = new HashMap<>();
        for (String value : values.all()) {
            JobState mapped = queue.jobs().stateOf(value);
            if (mapped != Vocabulary.state(values.word(value)).orElse(JobState.OTHER)) {
                answers.put(value, mapped);
            }
        }
        return new States(jobs.meaningsOf(state, roles), answers);
    }

    private Finding<String> withComputedState() {
        boolean leased = queue.mapping().stuck() == null && queue.jobs().has(Field.LEASE_EXPIRES);
        return (leased || roles.named(Role.CLAIM).findAny().isPresent()) && !roles.has(Role.BROKER)
                ? Finding.sure(Delivery.POLL.word(), "Workers lock the job that they take.")
                : Finding.unsure("", Handoff.NO_EVIDENCE);
    }
}
