package weir.action.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.action.journal.JobChange;
import weir.action.journal.RowValues;
import weir.mapping.resolve.MappedTable;
import weir.model.JobState;
import weir.store.JsonFiles;

/** The values that are bound to a write, and to the forecast of one. */
public final class StatementParameters {
    /** What an undo writes to one row. */
    public record Earlier(RowValues values, Map<String, JobChange.Cell> columns) {
        /** None unless the changes are an undo's. */
        public static List<Earlier> of(MappedTable jobs, List<PlannedChange> changes) {
            return PlannedChange.undone(changes).stream()
                    .map(change -> new Earlier(restorable(jobs, change.before()), change.columns()))
                    .toList();
        }

        String json() {
            Map<String, @Nullable String> values = new HashMap<>();
            columns.forEach((name, cell) -> values.put(name, cell.before()));
            return JsonFiles.MAPPER.valueToTree(values).toString();
        }
    }

    private StatementParameters() {}

    /** Every parameter that a statement on pages may have. */
    public static Map<String, Object> values(List<RowVersion> rows, List<Earlier> earlier) {
        Map<String, Object> values = new HashMap<>();
        values.put("jobs", texts(rows, RowVersion::job));
        values.put("keys", texts(rows, RowVersion::job));
        values.put("pages", texts(rows, RowVersion::page));
        values.put("versions", texts(rows, RowVersion::version));
        values.put("states", texts(rows, row -> row.values().state()));
        values.put("attempts", texts(rows, row -> row.values().attempt()));
        values.put("leases", texts(rows, row -> row.values().leaseExpires()));
        values.put("old_states", texts(earlier, row -> row.values().state()));
        values.put("old_limits", texts(earlier, row -> row.values().maxAttempts()));
        values.put("old_leases", texts(earlier, row -> row.values().leaseExpires()));
        values.put("old_ready_times", texts(earlier, row -> row.values().readyAt()));
        values.put("old_finish_times", texts(earlier, row -> row.values().finishedAt()));
        values.put("old_columns", texts(earlier, Earlier::json));
        return values;
    }

    /** The same for jobs that all make one move. The rows are theirs, perhaps in a newer version. */
    public static Map<String, Object> values(MappedTable jobs, List<RowVersion> rows, List<PlannedChange> changes) {
        Map<String, Object> values = values(rows, Earlier.of(jobs, changes));
        List<Placement> placements = changes.stream()
                .map(PlannedChange::placement)
                .filter(Objects::nonNull)
                .toList();
        values.put("new_ready_times", texts(placements, Placement::readyAt));
        values.put("new_priorities", texts(placements, Placement::priority));
        return values;
    }

    /** What an undo writes. A lease is never handed back: its worker has been shut out, and must stay so. */
    public static RowValues restorable(MappedTable table, RowValues before) {
        if (table.stateOf(before.state()) != JobState.RUNNING || !table.states().contains(JobState.QUEUED)) {
            return before;
        }
        return new RowValues(
                table.valueToWrite(JobState.QUEUED),
                before.attempt(),
                before.maxAttempts(),
                null,
                before.readyAt(),
                before.finishedAt());
    }

    private static <T> @Nullable String[] texts(List<T> rows, Function<T, @Nullable Object> part) {
        return rows.stream().map(row -> Objects.toString(part.apply(row), null)).toArray(String[]::new);
    }
}
