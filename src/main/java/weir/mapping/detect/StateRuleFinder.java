package weir.mapping.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.NameWords;
import weir.mapping.spec.SqlFragment;
import weir.mapping.spec.StateRule;
import weir.model.JobState;

/** The states of a table with no state column, told by which of a row's times and flags are set. */
record StateRuleFinder(Relation table, ColumnRoles roles, RowSample sample) {
    /** A row that has several marks is in the first of these states. */
    private static final List<JobState> PRECEDENCE = List.of(
            JobState.CANCELLED, JobState.FAILED, JobState.DONE, JobState.PARTIAL, JobState.RUNNING, JobState.SCHEDULED);

    List<StateMeaning> meanings(Map<String, JobState> answers) {
        List<StateMeaning> all = new ArrayList<>();
        Optional<Column> finished = roles.get(ColumnRole.FINISHED_AT);
        mark(all, roles.get(ColumnRole.CANCELLED), JobState.CANCELLED);
        roles.get(ColumnRole.FAILED)
                .or(() -> roles.get(ColumnRole.ERROR)
                        .filter(error -> !roles.has(ColumnRole.ATTEMPT) || together(error, finished)))
                .ifPresent(failed -> all.add(new StateMeaning(failed.name(), failure(failed, finished))));
        mark(all, finished, JobState.DONE);
        mark(
                all,
                roles
                        .all(ColumnRole.LEASE_EXPIRES, ColumnRole.LOCKED, ColumnRole.STARTED_AT, ColumnRole.WORKER)
                        .stream()
                        .filter(column -> !column.required() || column.category() == Category.BOOLEAN)
                        // The time of the last attempt stays when the job waits again.
                        .filter(column -> !NameWords.joined(column.name()).contains("attempt"))
                        .findFirst(),
                JobState.RUNNING);
        answers.forEach((typed, state) ->
                StateMeaning.answer(all, table.requireColumn(typed).name(), state));
        return List.copyOf(all);
    }

    private static void mark(List<StateMeaning> all, Optional<Column> column, JobState state) {
        column.ifPresent(found ->
                all.add(new StateMeaning(found.name(), Guess.sure(state, "A usual name for a column that marks it."))));
    }

    private Guess<JobState> failure(Column failed, Optional<Column> finished) {
        boolean isError = roles.get(ColumnRole.FAILED).isEmpty();
        if (roles.has(ColumnRole.ATTEMPT) && together(failed, finished)) {
            return Guess.unsure(
                    isError ? JobState.OTHER : JobState.FAILED,
                    "Finished rows have it too: they failed, or it is left from an earlier attempt.");
        }
        return Guess.sure(
                JobState.FAILED,
                isError
                        ? "Attempts are not counted, so an error is final."
                        : "A usual name for a column that marks it.");
    }

    private boolean together(Column one, Optional<Column> other) {
        return other.isPresent()
                && sample.rows().stream()
                        .anyMatch(row -> RowSample.isSet(row, one) && RowSample.isSet(row, other.get()));
    }

    List<StateRule> rules(List<StateMeaning> meanings) {
        List<StateRule> rules = new ArrayList<>();
        for (JobState state : PRECEDENCE) {
            meanings.stream()
                    .filter(meaning -> meaning.state() == state)
                    .forEach(meaning -> rules.add(rule(state, isSet(table.requireColumn(meaning.value())))));
        }
        List<Column> counters = roles.all(ColumnRole.ATTEMPT, ColumnRole.MAX_ATTEMPTS);
        if (counters.size() == 2 && meanings.stream().noneMatch(meaning -> meaning.state() == JobState.FAILED)) {
            rules.add(rule(
                    JobState.FAILED,
                    "j." + counters.getFirst().sql() + " >= j."
                            + counters.getLast().sql()));
        }
        return Stream.concat(rules.stream(), Stream.of(new StateRule(JobState.QUEUED.word(), null, null)))
                .toList();
    }

    private static StateRule rule(JobState state, String when) {
        return new StateRule(state.word(), SqlFragment.of(when), null);
    }

    static String isSet(Column column) {
        return "j." + column.sql()
                + switch (column.category()) {
                    case BOOLEAN -> " IS TRUE";
                    case INTEGER -> " > 0";
                    case TEXT -> "::text <> ''";
                    default -> " IS NOT NULL";
                };
    }
}
