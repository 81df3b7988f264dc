package weir.mapping.detect;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.NameWords;
import weir.mapping.detect.words.Vocabulary;
import weir.model.Field;
import weir.model.JobState;

/** Finds a time that decides whether a waiting job is due, and that a mapping does not read so. */
record TimeClues(CountedRows rows) {
    private static final int MIN_ROWS = 3;

    /** A time that is ahead in waiting rows, and that no job has been started before. */
    Optional<Clue> delay(Column column) {
        Set<ColumnRole> named = Vocabulary.roles(column.name()).keySet();
        if (Stream.of(ColumnRole.values())
                        .anyMatch(role -> role != ColumnRole.BUSINESS
                                && role != ColumnRole.PAYLOAD
                                && rows.roles().all(role).contains(column)
                                && (role != ColumnRole.READY_AT || rows.table().has(Field.READY_AT)))
                || named.contains(ColumnRole.DEADLINE)
                || (column.category() == Category.ZONELESS
                        && rows.table().timeZone() == null
                        && named.contains(ColumnRole.ENQUEUED_AT))) {
            return Optional.empty();
        }
        List<Map<String, String>> taken = rows.in(JobState.RUNNING, JobState.DONE);
        List<Boolean> waited = taken.stream()
                .flatMap(row -> RowSample.time(row, column)
                        .flatMap(time -> rows.time(
                                        row, ColumnRole.STARTED_AT, ColumnRole.FINISHED_AT, ColumnRole.UPDATED)
                                .map(start -> !time.isAfter(start.plusSeconds(1))))
                        .stream())
                .toList();
        boolean holdsBack =
                !waited.contains(false) && rows.in(JobState.DONE).stream().noneMatch(row -> rows.isAhead(row, column));
        boolean zoneKnown =
                column.category() != Category.ZONELESS || rows.table().timeZone() != null;
        String name = NameWords.joined(column.name());
        // A time "until" may as well be a worker's lease.
        boolean proof = named.contains(ColumnRole.READY_AT)
                || name.matches("next.+|.+after")
                || (waited.size() >= MIN_ROWS && !name.contains("until"));
        Mark ahead = new Mark(
                column.name(),
                column.name(),
                "a time ahead in " + column.name(),
                column.of("j") + " IS NOT NULL",
                row -> rows.isAhead(row, column));
        String sql = column.isTimestamp()
                ? column.of("j")
                : rows.sample().timestamp(column).alternatives().getFirst().sql(Map.of());
        return Optional.of(ahead.clue(
                JobState.QUEUED,
                JobState.SCHEDULED,
                holdsBack && ahead.among(rows.in(JobState.QUEUED)) > 0,
                zoneKnown && proof,
                (edit, state) -> {
                    if (state == JobState.SCHEDULED) {
                        edit.delayBy(column, rows.sample().timestamp(column));
                    } else {
                        edit.split(JobState.QUEUED, Clue.part(JobState.QUEUED, column.name()), sql + " > now()", state);
                    }
                }));
    }

    /** The year 9999 means "never" unless jobs that have it get started. */
    Optional<Clue> farReadyTime() {
        return rows.roles().get(ColumnRole.READY_AT).map(ready -> {
            Mark far = new Mark(
                    ready.name(),
                    ready.name(),
                    "a time in " + ready.name() + " that is thousands of years ahead",
                    "",
                    row -> row.getOrDefault(ready.name(), "").matches("9\\d{3}-.*|infinity"));
            List<Map<String, String>> taken = rows.in(JobState.RUNNING, JobState.DONE);
            // With no job taken and none due, nothing shows that it means "never".
            boolean untried = taken.isEmpty() && rows.in(JobState.QUEUED).isEmpty();
            return far.clue(
                    JobState.SCHEDULED,
                    JobState.QUEUED,
                    (far.among(taken) > 0 && rows.table().isStored(Field.READY_AT))
                            || (untried && far.among(rows.in(JobState.SCHEDULED)) > 0),
                    !untried,
                    (edit, state) -> {
                        if (state == JobState.QUEUED) {
                            edit.dropFarReadyTimes();
                        } else {
                            edit.split(
                                    JobState.SCHEDULED,
                                    Clue.part(JobState.SCHEDULED, ready.name()),
                                    ready.of("j") + " > '9000-01-01'",
                                    state);
                        }
                    });
        });
    }
}
