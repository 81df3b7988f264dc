package weir.mapping.detect;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.RelatedTables.Link;
import weir.mapping.detect.sample.RowSampler;
import weir.mapping.detect.sample.TableDefinition;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.JobState;
import weir.model.UsageException;

/** Holds a mapping, detected or written, against a sample of its table's rows. */
final class RowCheck {
    private static final int MAX_SIDE_TABLES = 12;

    private final MappedQueue queue;
    private final CountedRows rows;
    private final List<Clue> clues = new ArrayList<>();

    /** The meanings are those that detection has given the values as it proposes the mapping; none for one in use. */
    RowCheck(TableEvidence jobs, MappedQueue queue, List<StateMeaning> meanings, boolean proposing) {
        MappedTable table = queue.jobs();
        List<Link> sides = jobs.relatedTables().sideTables().stream()
                .filter(side -> side.table().readable()
                        && side.table().rowSecurity() == Relation.RowSecurity.OFF
                        && (side.declared()
                                || side.own().type().equals(side.ofJobs().type())))
                .limit(MAX_SIDE_TABLES)
                .filter(side -> TableDefinition.read(jobs.database(), side.table())
                        .uniqueKeys()
                        .contains(List.of(side.own().name())))
                .toList();
        this.queue = queue;
        this.rows = new CountedRows(
                jobs, table, sides.stream().map(PartClues::membership).toList());
        ValueClues values = new ValueClues(rows);
        Optional<Column> state = rows.roles().get(ColumnRole.STATE);
        Set<String> seen = new LinkedHashSet<>();
        rows.sample()
                .rows()
                .forEach(row -> Stream.ofNullable(row.get(CountedRows.VALUE)).forEach(seen::add));
        if (proposing && state.isPresent() && !jobs.sampler().readsWhole() && !table.isFiltered()) {
            seen.addAll(jobs.sampler().values(state.get()).keySet());
        }
        for (StateMeaning guess : meanings) {
            if (guess.isUnsure() && (state.isEmpty() || seen.remove(guess.value()))) {
                clues.add(new Clue(
                        guess.value(),
                        state.map(Column::name).orElse(guess.value()),
                        guess.state(),
                        guess.state(),
                        false,
                        "Weir is not sure of the jobs with "
                                + (state.isEmpty() ? guess.value() + " set. " : "the state \"" + guess.value() + "\". ")
                                + guess.finding().why(),
                        (_, _) -> {}));
            }
        }
        if (table.rules().isEmpty()) {
            List<String> claimed = state.filter(_ -> proposing)
                    .map(column -> new ClaimEvidence(
                                    jobs,
                                    rows.roles(),
                                    new StateGroups(jobs.meaningsOf(column, rows.roles()), meanings))
                            .indexedValues())
                    .orElse(List.of());
            for (String value : seen.stream().limit(RowSampler.MAX_VALUES).toList()) {
                String word = state.filter(_ -> proposing)
                        .map(column -> jobs.values(column).word(value))
                        .orElse(value);
                values.of(value, word, claimed.contains(value)).ifPresent(clues::add);
            }
        }
        // A doubt about a whole value leaves nothing to ask about a part of it.
        List<Clue> ofValues = List.copyOf(clues);
        new PartClues(rows, proposing && state.isEmpty())
                .find(sides).stream()
                        .filter(part -> ofValues.stream()
                                .noneMatch(whole -> whole.counted() == part.counted()
                                        && whole.likely() == part.likely()
                                        && part.likely() != part.counted()))
                        .forEach(clues::add);
    }

    CountedRows rows() {
        return rows;
    }

    /** The clues that the rows bear out, but for those that are answered or that the mapping has confirmed. */
    List<Clue> open(Set<String> answered) {
        List<String> confirmed = Objects.requireNonNullElse(queue.mapping().confirmed(), List.of());
        return clues.stream()
                .filter(clue -> !clue.evidence().isEmpty()
                        && !answered.contains(clue.name())
                        && !confirmed.contains(clue.name()))
                .toList();
    }

    /** Applies the answers, and returns the names of those that leave a clue's jobs where they were. */
    List<String> answer(Map<String, JobState> answers, MappingEdit edit) {
        List<String> confirmed = new ArrayList<>();
        answers.forEach((name, state) -> {
            Clue clue = clues.stream()
                    .filter(known -> known.name().equals(name))
                    .findFirst()
                    .orElseGet(() -> unobserved(name));
            if (state != clue.counted()) {
                clue.change().accept(edit, state);
            } else if (!clue.evidence().isEmpty() || Clue.isPart(name)) {
                confirmed.add(name);
            }
        });
        return confirmed;
    }

    /** A value that raises no doubt, or a part that no row is in now, which must not stop a saved connection from opening. */
    private Clue unobserved(String name) {
        String value = name.replaceFirst("^(done|failed|cancelled)\\+" + DoubtWatch.RETURNS + "$", "$1");
        MappedTable table = queue.jobs();
        boolean known = table.valuesOf(List.of(JobState.values())).contains(value);
        if (!known && !Clue.isPart(name) && !table.rules().isEmpty()) {
            throw new UsageException("The mapping has no rule labelled \"" + name + "\".");
        }
        JobState counted = table.stateOf(value);
        return new Clue(name, null, counted, counted, false, "", (edit, state) -> {
            if (known || !Clue.isPart(name)) {
                edit.mean(value, state);
            }
        });
    }
}
