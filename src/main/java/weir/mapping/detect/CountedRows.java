package weir.mapping.detect;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;

/** A sample of a table's rows, each with the state that a mapping gives it. */
final class CountedRows {
    /** No column's name holds a NUL, so these cells cannot hide one. */
    static final String VALUE = "\0value";

    static final String KEY = "\0key";
    private static final String EARLY = "\0early";

    private final MappedTable table;
    private final ColumnRoles roles;
    private final RowSample sample;
    private final TableEvidence jobs;

    /** Each of the conditions becomes a cell of every row, under its own SQL. */
    CountedRows(TableEvidence jobs, MappedTable table, List<String> conditions) {
        this.table = table;
        this.roles = jobs.rolesIn(table);
        this.jobs = jobs;
        String value = table.sql(Field.STATE) + "::text";
        String early = table.sql(Field.READY_AT) + " > now()";
        Map<String, String> more = new LinkedHashMap<>(Map.of(VALUE, value, KEY, table.keyText(), EARLY, early));
        conditions.forEach(sql -> more.put(sql, sql));
        this.sample = jobs.sampler().rowsBy(value + ", " + early, table.isFiltered() ? table.filter() : "true", more);
    }

    MappedTable table() {
        return table;
    }

    ColumnRoles roles() {
        return roles;
    }

    boolean findsKeysCheaply() {
        return jobs.sampler().readsWhole()
                || jobs.definition()
                        .uniqueKeys()
                        .contains(table.keyParts().stream().map(Column::name).toList());
    }

    boolean startsTrue(Column column) {
        return jobs.definition().inFull(column).defaultSql().equals("true");
    }

    boolean neverDeleted() {
        return jobs.definition().deletions() == 0;
    }

    /** Whether a partial index holds waiting jobs and no failed ones. */
    boolean indexesOnlyWaiting() {
        return jobs.definition().indexes().stream()
                .map(index -> index.valuesOf(String.valueOf(stateColumn())).stream()
                        .map(table::stateOf)
                        .toList())
                .anyMatch(states -> states.contains(JobState.QUEUED) && !states.contains(JobState.FAILED));
    }

    @Nullable
    String stateColumn() {
        return roles.get(ColumnRole.STATE).map(Column::name).orElse(null);
    }

    RowSample sample() {
        return sample;
    }

    List<Map<String, String>> holding(String value) {
        return sample.rows().stream()
                .filter(row -> value.equals(row.get(VALUE)))
                .toList();
    }

    List<Map<String, String>> in(JobState... states) {
        return sample.rows().stream()
                .filter(row -> List.of(states).contains(stateOf(row)))
                .toList();
    }

    private JobState stateOf(Map<String, String> row) {
        JobState state = table.stateOf(row.get(VALUE));
        return state == JobState.QUEUED && "true".equals(row.get(EARLY)) ? JobState.SCHEDULED : state;
    }

    /** Whether a column in one of those roles is set. One that every row must have says nothing. */
    boolean has(Map<String, String> row, ColumnRole... any) {
        return roles.all(any).stream()
                .filter(column -> !column.isTimestamp() || !(column.required() || column.filled()))
                .anyMatch(column -> RowSample.isSet(row, column));
    }

    /** Whether there are rows, and each has one of those set. */
    boolean allHave(List<Map<String, String>> rows, ColumnRole... any) {
        return !rows.isEmpty() && rows.stream().allMatch(row -> has(row, any));
    }

    boolean noneHas(List<Map<String, String>> rows, ColumnRole... any) {
        return rows.stream().noneMatch(row -> has(row, any));
    }

    /** Zero if the row or the table has none. */
    long number(Map<String, String> row, ColumnRole role) {
        return roles.get(role)
                .map(column -> row.get(column.name()))
                .filter(text -> text.matches("-?\\d{1,18}"))
                .map(Long::valueOf)
                .orElse(0L);
    }

    Optional<Instant> time(Map<String, String> row, ColumnRole... first) {
        return roles.all(first).stream()
                .flatMap(column -> RowSample.time(row, column).stream())
                .findFirst();
    }

    boolean isAhead(Map<String, String> row, Column column) {
        Instant now = sample.at();
        String zone = table.timeZone();
        Instant local = column.category() == Category.ZONELESS && zone != null
                ? now.plusSeconds(ZoneId.of(zone).getRules().getOffset(now).getTotalSeconds())
                : now;
        // A larger number is an id or an amount.
        return RowSample.time(row, column)
                .filter(time ->
                        time.isAfter(local) && (column.isTimestamp() || time.isBefore(now.plus(Duration.ofDays(400)))))
                .isPresent();
    }
}
