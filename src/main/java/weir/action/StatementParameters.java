package weir.action;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;
import weir.connect.JsonFiles;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.MappedAction;
import weir.mapping.MappedTable;
import weir.mapping.Relation;
import weir.queue.JobState;

/** The values that are bound to a write, and to the forecast of one. */
final class StatementParameters {
    /** What an undo writes to one row. */
    record Earlier(Marks marks, Map<String, JobChange.Cell> columns) {
        /** None unless the steps are an undo's. */
        static List<Earlier> of(MappedTable jobs, List<Step> steps) {
            return Step.undone(steps).stream()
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

    /** Every parameter that a statement may have. */
    static Map<String, Object> values(List<Row> rows, List<Earlier> earlier) {
        Map<String, Object> values = new HashMap<>();
        values.put("jobs", texts(rows, Row::job));
        values.put("keys", texts(rows, Row::job));
        values.put("pages", texts(rows, Row::page));
        values.put("versions", texts(rows, Row::version));
        values.put("states", texts(rows, row -> row.marks().state()));
        values.put("attempts", texts(rows, row -> row.marks().attempt()));
        values.put("leases", texts(rows, row -> row.marks().leaseExpires()));
        values.put("old_states", texts(earlier, row -> row.marks().state()));
        values.put("old_limits", texts(earlier, row -> row.marks().maxAttempts()));
        values.put("old_leases", texts(earlier, row -> row.marks().leaseExpires()));
        values.put("old_ready_times", texts(earlier, row -> row.marks().readyAt()));
        values.put("old_finish_times", texts(earlier, row -> row.marks().finishedAt()));
        values.put("old_columns", texts(earlier, Earlier::json));
        return values;
    }

    /** What an undo writes. A lease is never handed back: its worker has been shut out, and must stay so. */
    static Marks restorable(MappedTable table, Marks before) {
        if (table.stateOf(before.state()) != JobState.RUNNING || !table.states().contains(JobState.QUEUED)) {
            return before;
        }
        return new Marks(
                Statements.value(table, JobState.QUEUED),
                before.attempt(),
                before.maxAttempts(),
                null,
                before.readyAt(),
                before.finishedAt());
    }

    private static <T> @Nullable String[] texts(List<T> rows, Function<T, @Nullable Object> part) {
        @Nullable String[] texts = new String[rows.size()];
        for (int i = 0; i < texts.length; i++) {
            Object value = part.apply(rows.get(i));
            texts[i] = value == null ? null : value.toString();
        }
        return texts;
    }
}
