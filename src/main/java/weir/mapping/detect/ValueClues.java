package weir.mapping.detect;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.NameWords;
import weir.mapping.detect.words.Vocabulary;
import weir.model.JobState;

/** Holds each value of the state column against the rows that have it. */
record ValueClues(CountedRows rows) {
    private static final ColumnRole[] TAKEN = {
        ColumnRole.STARTED_AT, ColumnRole.LOCKED, ColumnRole.LEASE_EXPIRES, ColumnRole.HEARTBEAT
    };
    private static final ColumnRole[] HELD = {
        ColumnRole.WORKER, ColumnRole.LOCKED, ColumnRole.LEASE_EXPIRES, ColumnRole.CLAIM
    };

    /**
     * The clue about one value, if there is any.
     *
     * @param word the database's name for it, if it is a code
     * @param claimed the workers' index holds it
     */
    Optional<Clue> of(String value, String word, boolean claimed) {
        List<Map<String, String>> its = rows.holding(value);
        return switch (rows.table().stateOf(value)) {
            case OTHER -> unknown(value, word, its);
            case QUEUED -> waiting(value, word, its);
            case RUNNING ->
                rows.allHave(its, ColumnRole.FINISHED_AT) && its.stream().noneMatch(this::triedBefore) && its.size() > 2
                        ? clue(value, JobState.DONE, false, "have all finished")
                        : Optional.empty();
            case DONE ->
                isUntouched(its) && rows.allHave(rows.in(JobState.QUEUED), ColumnRole.FINISHED_AT)
                        ? clue(value, JobState.QUEUED, false, "have neither started nor finished")
                        : Optional.empty();
            case FAILED -> failed(value, word, its, claimed);
            default -> Optional.empty();
        };
    }

    private Optional<Clue> unknown(String value, String word, List<Map<String, String>> its) {
        if (rows.table().valuesOf(List.of(JobState.OTHER)).contains(value) || Vocabulary.is("inert", word)) {
            return Optional.empty();
        }
        String unknown = "have a state that the mapping does not list";
        JobState hinted = Stream.concat(Stream.of(word), NameWords.of(word).stream())
                .flatMap(part -> Vocabulary.state(part).stream())
                .findFirst()
                .orElse(JobState.OTHER);
        if (rows.allHave(its, ColumnRole.ERROR) && hinted != JobState.QUEUED) {
            return clue(
                    value,
                    JobState.FAILED,
                    hinted == JobState.FAILED && rows.allHave(its, ColumnRole.FINISHED_AT),
                    unknown + ", and an error");
        }
        if (rows.allHave(its, ColumnRole.FINISHED_AT)) {
            return clue(
                    value,
                    hinted.isFinished() ? hinted : JobState.DONE,
                    hinted.isFinished(),
                    unknown + ", and a finish time");
        }
        if (rows.allHave(its, TAKEN) && rows.allHave(rows.in(JobState.DONE), ColumnRole.FINISHED_AT)) {
            boolean busy = hinted == JobState.RUNNING
                    || (hinted == JobState.OTHER
                            && NameWords.of(word).stream().limit(1).anyMatch(first -> first.matches("(?!await).+ing")));
            return clue(value, JobState.RUNNING, busy, unknown + ", and have started but not finished");
        }
        if (isUntouched(its) && rows.allHave(rows.in(JobState.RUNNING, JobState.DONE), TAKEN)) {
            return clue(value, JobState.QUEUED, false, unknown + ", and have not started");
        }
        return clue(value, hinted, false, unknown);
    }

    private Optional<Clue> waiting(String value, String word, List<Map<String, String>> its) {
        if (Vocabulary.is("retrying", word) || its.stream().anyMatch(this::triedBefore)) {
            return Optional.empty();
        }
        if (rows.allHave(its, ColumnRole.FINISHED_AT) && rows.noneHas(rows.in(JobState.DONE), ColumnRole.FINISHED_AT)) {
            return clue(value, JobState.DONE, false, "all have a finish time");
        }
        // Some applications stamp a start time on every new row. Then no other job is without one.
        boolean telling = rows.sample().rows().stream().anyMatch(row -> !rows.has(row, TAKEN));
        if (!rows.allHave(its, TAKEN)
                || !rows.in(JobState.RUNNING).isEmpty()
                || !(telling || rows.allHave(its, HELD))) {
            return Optional.empty();
        }
        boolean othersWait = rows.in(JobState.QUEUED).stream().anyMatch(row -> !rows.has(row, TAKEN));
        // With one waiting value it is the lock that tells running jobs apart.
        return rows.table().valuesOf(List.of(JobState.QUEUED)).size() == 1
                        && rows.allHave(its, ColumnRole.LOCKED, ColumnRole.LEASE_EXPIRES)
                ? Optional.empty()
                : clue(
                        value,
                        JobState.RUNNING,
                        othersWait && rows.allHave(its, HELD),
                        "have all been started, and no other job is running");
    }

    private Optional<Clue> failed(String value, String word, List<Map<String, String>> its, boolean claimed) {
        if (its.isEmpty() || Vocabulary.is("final", word) || rows.allHave(its, ColumnRole.FINISHED_AT)) {
            return Optional.empty();
        }
        long due = rows.roles()
                .get(ColumnRole.READY_AT)
                .map(ready -> its.stream()
                        .filter(row -> triedBefore(row) && rows.isAhead(row, ready))
                        .count())
                .orElse(0L);
        if (2 * due > its.size()) {
            return clue(
                    value,
                    JobState.QUEUED,
                    false,
                    "have a time for their next attempt, so workers may take them again");
        }
        if (claimed) {
            return clue(value, JobState.QUEUED, false, "are in the workers' index, so workers may take them again");
        }
        long most = its.stream()
                .mapToLong(row -> rows.number(row, ColumnRole.ATTEMPT))
                .max()
                .orElseThrow();
        return rows.table().valuesOf(List.of(JobState.FAILED)).stream()
                .filter(other -> !other.equals(value))
                .filter(other -> Vocabulary.is("final", other)
                        || (!rows.holding(other).isEmpty()
                                && rows.holding(other).stream()
                                        .allMatch(row -> rows.number(row, ColumnRole.ATTEMPT) > most)))
                .findFirst()
                .flatMap(last ->
                        clue(value, JobState.QUEUED, false, "may be tried again, and only \"" + last + "\" be final"));
    }

    private boolean isUntouched(List<Map<String, String>> its) {
        return !its.isEmpty()
                && rows.noneHas(its, TAKEN)
                && rows.noneHas(its, ColumnRole.FINISHED_AT, ColumnRole.ERROR);
    }

    /** A job that waits again keeps the marks of its last attempt. */
    private boolean triedBefore(Map<String, String> row) {
        return rows.has(row, ColumnRole.ERROR) || rows.number(row, ColumnRole.ATTEMPT) > (rows.has(row, HELD) ? 1 : 0);
    }

    private Optional<Clue> clue(String value, JobState likely, boolean proof, String evidence) {

        return Optional.of(new Clue(
                value,
                rows.stateColumn(),
                rows.table().stateOf(value),
                likely,
                proof,
                "The \"" + value + "\" jobs " + evidence + ".",
                (edit, state) -> edit.mean(value, state)));
    }
}
