package weir.action;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.MappedTable;
import weir.mapping.Relation;

/** A job with some of its columns as the server's own text, so that they can go back exactly as they came. */
record Cells(Row row, List<@Nullable String> values) {
    private static final Sql READ = Sql.load(Cells.class, "cells");

    static List<Cells> read(
            Transaction transaction, MappedTable jobs, List<String> keys, List<Relation.Column> columns) {
        String cells = columns.stream()
                .map(column -> jobs.alias() + "." + Sql.identifier(column.name()) + "::text")
                .collect(Collectors.joining(", "));
        return transaction
                .query(READ.with(Row.fragments(jobs))
                        .with("cells", cells)
                        .with("wanted", jobs.keyIn(":keys"))
                        .text())
                .bindArray("keys", String.class, keys)
                .map((row, _) -> new Cells(Row.read(row), Arrays.asList((String[])
                        row.getArray("cells").getArray())))
                .list();
    }

    /** The columns that differ; all of them for a row that came or went. */
    static Map<String, JobChange.Cell> changed(
            List<Relation.Column> columns, @Nullable Cells before, @Nullable Cells after) {
        Map<String, JobChange.Cell> changed = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            String was = before == null ? null : before.values.get(i);
            String is = after == null ? null : after.values.get(i);
            if (before == null || after == null || !Objects.equals(was, is)) {
                changed.put(columns.get(i).name(), new JobChange.Cell(was, is));
            }
        }
        return changed;
    }
}
