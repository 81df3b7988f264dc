package weir.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weir.detect.Table.Column;
import weir.mapping.Fragment;
import weir.mapping.StateRule;
import weir.queue.JobState;

/** The states of a table with no state column, told by which of a row's times and flags are set. */
final class Marks {
    /** A row that has several marks is in the first of these states. */
    private static final List<JobState> PRECEDENCE = List.of(
            JobState.CANCELLED, JobState.FAILED, JobState.DONE, JobState.PARTIAL, JobState.RUNNING, JobState.SCHEDULED);

    private final Table table;
    private final Roles roles;
    private final Sample sample;

    Marks(Table table, Roles roles, Sample sample) {
        this.table = table;
        this.roles = roles;
        this.sample = sample;
    }

    List<Meaning> meanings(Map<String, JobState> answers) {
        List<Meaning> all = new ArrayList<>();
        Optional<Column> finished = roles.get(Role.FINISHED_AT);
        mark(all, roles.get(Role.CANCELLED), JobState.CANCELLED);
        roles.get(Role.FAILED)
                .or(() -> roles.get(Role.ERROR).filter(error -> !roles.has(Role.ATTEMPT) || together(error, finished)))
                .ifPresent(failed -> all.add(new Meaning(failed.name(), failure(failed, finished))));
        mark(all, finished, JobState.DONE);
        mark(
                all,
                roles.all(Role.LEASE_EXPIRES, Role.LOCKED, Role.STARTED_AT, Role.WORKER).stream()
                        .filter(column -> !column.required() || column.type() == Table.Type.BOOLEAN)
                        // The time of the last attempt stays when the job waits again.
                        .filter(column -> !Words.joined(column.name()).contains("attempt"))
                        .findFirst(),
                JobState.RUNNING);
        answers.forEach(
                (typed, state) -> Meaning.answer(all, table.column(typed).name(), state));
        return List.copyOf(all);
    }

    private static void mark(List<Meaning> all, Optional<Column> column, JobState state) {
        column.ifPresent(found ->
                all.add(new Meaning(found.name(), Finding.sure(state, "A usual name for a column that marks it."))));
    }

    private Finding<JobState> failure(Column failed, Optional<Column> finished) {
        boolean isError = roles.get(Role.FAILED).isEmpty();
        if (roles.has(Role.ATTEMPT) && together(failed, finished)) {
            return Finding.unsure(
                    isError ? JobState.OTHER : JobState.FAILED,
                    "Finished rows have it too: they failed, or it is left from an earlier attempt.");
        }
        return Finding.sure(
                JobState.FAILED,
                isError
                        ? "Attempts are not counted, so an error is final."
                        : "A usual name for a column that marks it.");
    }

    private boolean together(Column one, Optional<Column> other) {
        return other.isPresent()
                && sample.rows().stream().anyMatch(row -> Sample.isSet(row, one) && Sample.isSet(row, other.get()));
    }

    List<StateRule> rules(List<Meaning> meanings) {
        List<StateRule> rules = new ArrayList<>();
        for (JobState state : PRECEDENCE) {
            meanings.stream()
                    .filter(meaning -> meaning.state() == state)
                    .forEach(meaning -> rules.add(rule(state, isSet(table.column(meaning.value())))));
        }
        List<Column> counters = roles.all(Role.ATTEMPT, Role.MAX_ATTEMPTS);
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
        return new StateRule(state.word(), Fragment.of(when), null);
    }

    static String isSet(Column column) {
        return "j." + column.sql()
                + switch (column.type()) {
                    case BOOLEAN -> " IS TRUE";
                    case INTEGER -> " > 0";
                    case TEXT -> "::text <> ''";
                    default -> " IS NOT NULL";
                };
    }
}
