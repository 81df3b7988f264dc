package weir.mapping.detect;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.model.Answers;
import weir.model.Doubt;
import weir.model.JobState;

/** Finds state values whose name may mislead, such as a "failed" that workers retry. Actions wait until a person confirms them. */
record DoubtfulValueCheck(TableEvidence jobs, ColumnRoles roles, StateGroups states) {
    List<Doubt> doubts() {
        List<String> indexed = new ClaimEvidence(jobs, roles, states).indexedValues();
        List<Doubt> doubts = new ArrayList<>();
        List<String> failures = states.unconfirmed(JobState.FAILED);
        // Then a cancel writes none of them, and the workers' index shows which of them are claimed again.
        boolean harmless = !states.seen(JobState.CANCELLED).isEmpty() && !indexed.isEmpty();
        if (failures.size() > 1 && !harmless) {
            doubts.add(whichIsFinal(failures));
        } else {
            failures.forEach(value -> mayBeRetried(value, indexed).ifPresent(doubts::add));
        }
        states.unconfirmed(JobState.QUEUED).stream()
                .filter(value -> !indexed.equals(List.of(value)) && looksRunning(value))
                .forEach(value -> doubts.add(eitherOr(
                        value,
                        "Is a \"" + value + "\" job waiting or running? Every one that Weir read has been started.",
                        Map.entry("Waiting", JobState.QUEUED),
                        Map.entry("Running", JobState.RUNNING))));
        indexed.stream()
                .filter(states.unconfirmed(JobState.OTHER)::contains)
                .filter(_ -> states.seen(JobState.QUEUED).stream().noneMatch(indexed::contains))
                .forEach(value -> doubts.add(eitherOr(
                        value,
                        "Do jobs wait for a worker as \"" + value
                                + "\"? An index lines those up, and Weir does not know the word.",
                        Map.entry("They do", JobState.QUEUED),
                        Map.entry("They do not", JobState.OTHER))));
        return doubts;
    }

    private static Doubt whichIsFinal(List<String> failures) {
        Map<String, Answers> choices = new LinkedHashMap<>();
        Answers allFinal = Answers.NONE;
        for (String last : failures) {
            Answers others = Answers.NONE;
            for (String value : failures) {
                others = others.with(value, value.equals(last) ? JobState.FAILED : JobState.QUEUED);
            }
            choices.put("Only " + last, others);
            allFinal = allFinal.with(last, JobState.FAILED);
        }
        choices.put(failures.size() == 2 ? "Both" : "All", allFinal);
        return Doubt.ofWriting(
                "Which of \"" + String.join("\" and \"", failures)
                        + "\" is final? Workers may take the other again, so a cancel that wrote it would not hold.",
                "--state VALUE=failed for a final one and --state VALUE=queued for one that workers take again",
                choices);
    }

    private Optional<Doubt> mayBeRetried(String value, List<String> indexed) {
        if (indexed.contains(value)) {
            return Optional.of(isItFinal(value, "Their index holds those jobs."));
        }
        Column ready = roles.get(ColumnRole.READY_AT).orElse(null);
        if (ready == null) {
            return Optional.empty();
        }
        List<Map<String, String>> rows = states.rows(List.of(value));
        long ahead = rows.stream()
                .filter(row -> has(row, ColumnRole.ATTEMPT, ColumnRole.ERROR) && !has(row, ColumnRole.FINISHED_AT))
                .filter(row -> RowSample.time(row, ready).filter(this::isAhead).isPresent())
                .count();
        Doubt doubt = isItFinal(value, "Some have a time ahead in " + ready.name() + ".");
        if (2 * ahead > rows.size()) {
            return Optional.of(doubt);
        }
        // A few may be scheduled jobs that Weir itself cancelled, and their undo must stay possible.
        return ahead > 0 && states.seen(JobState.CANCELLED).isEmpty()
                ? Optional.of(doubt.only(Doubt.Stops.CANCEL))
                : Optional.empty();
    }

    private static Doubt isItFinal(String value, String sign) {
        return eitherOr(
                value,
                "Is \"" + value + "\" final, or do workers try such a job again? " + sign,
                Map.entry("It is final", JobState.FAILED),
                Map.entry("They try again", JobState.QUEUED));
    }

    /** The year 9999 stands for "never" or "at once". */
    private boolean isAhead(Instant time) {
        return time.isAfter(jobs.sample().at()) && time.isBefore(Instant.parse("9000-01-01T00:00:00Z"));
    }

    /** A job that waits again keeps its start time, but not its lock. */
    private boolean looksRunning(String value) {
        List<Column> locks = roles.all(ColumnRole.LOCKED, ColumnRole.LEASE_EXPIRES);
        List<Column> marks = (locks.isEmpty() ? roles.all(ColumnRole.STARTED_AT) : locks)
                .stream().filter(mark -> !mark.filled() && !mark.required()).toList();
        List<Map<String, String>> rows = states.rows(List.of(value));
        return !rows.isEmpty()
                && states.seen(JobState.RUNNING).stream().noneMatch(states::exists)
                && !states.isRetrying(value)
                && !jobs.values(states.column()).initial().equals(Optional.of(value))
                && rows.stream()
                        .allMatch(row ->
                                marks.stream().anyMatch(mark -> RowSample.isSet(row, mark)) && !isBackingOff(row));
    }

    private boolean isBackingOff(Map<String, String> row) {
        Optional<Instant> ready = roles.get(ColumnRole.READY_AT).flatMap(column -> RowSample.time(row, column));
        Optional<Instant> started = roles.get(ColumnRole.STARTED_AT).flatMap(column -> RowSample.time(row, column));
        return has(row, ColumnRole.ERROR)
                || (ready.isPresent() && started.isPresent() && ready.get().isAfter(started.get()));
    }

    private boolean has(Map<String, String> row, ColumnRole... any) {
        return roles.all(any).stream().anyMatch(column -> RowSample.isSet(row, column));
    }

    private static Doubt eitherOr(
            String value, String question, Map.Entry<String, JobState> one, Map.Entry<String, JobState> other) {
        Answers first = Answers.NONE.with(value, one.getValue());
        Answers second = Answers.NONE.with(value, other.getValue());
        Map<String, Answers> choices = new LinkedHashMap<>();
        choices.put(one.getKey(), first);
        choices.put(other.getKey(), second);
        return Doubt.ofWriting(question, first.options() + " or " + second.options(), choices);
    }
}
