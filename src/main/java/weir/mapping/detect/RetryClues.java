package weir.mapping.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.words.ColumnRole;
import weir.model.Field;
import weir.model.JobState;

/** One failed state often holds both the jobs that workers will try again and those that they have given up. */
record RetryClues(CountedRows rows) {
    List<Clue> find() {
        List<Clue> clues = new ArrayList<>();
        List<Map<String, String>> failed = rows.in(JobState.FAILED).stream()
                .filter(row -> rows.has(row, ColumnRole.ERROR, ColumnRole.ATTEMPT))
                .toList();
        // Where jobs are seen to wait again, or the workers' index leaves failures out, a failure is final.
        boolean mayReturn =
                rows.noneHas(rows.in(JobState.QUEUED, JobState.SCHEDULED), ColumnRole.ERROR, ColumnRole.ATTEMPT)
                        && !rows.indexesOnlyWaiting();
        for (Column ready : rows.roles().all(ColumnRole.READY_AT)) {
            Mark set = Mark.set(ready);
            boolean clearedAtLast = set.among(failed) < failed.size();
            Mark next = clearedAtLast
                    ? set
                    : new Mark(
                            ready.name(),
                            ready.name(),
                            "a time ahead in " + ready.name(),
                            rows.table().sql(Field.READY_AT) + " > now()",
                            row -> rows.isAhead(row, ready));
            boolean ahead = failed.stream().anyMatch(row -> rows.isAhead(row, ready));
            clues.add(next.splitting(
                    JobState.FAILED,
                    JobState.QUEUED,
                    mayReturn && ahead,
                    ahead && clearedAtLast && !rows.table().isStored(Field.STATE)));
            if (ahead) {
                return clues;
            }
        }
        List<Column> counters = rows.roles().all(ColumnRole.ATTEMPT, ColumnRole.MAX_ATTEMPTS);
        if (counters.size() == 2) {
            Column attempt = counters.getFirst();
            Mark left = new Mark(
                    attempt.name(),
                    attempt.name(),
                    "attempts left",
                    attempt.of("j") + " < " + counters.getLast().of("j"),
                    row -> rows.number(row, ColumnRole.ATTEMPT) < rows.number(row, ColumnRole.MAX_ATTEMPTS));
            clues.add(left.splitting(JobState.FAILED, JobState.QUEUED, mayReturn && left.among(failed) > 0, false));
        }
        return clues;
    }
}
