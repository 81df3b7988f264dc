package weir.action.write;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.action.journal.JobChange;
import weir.action.rules.RowVersion;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.resolve.MappedTable;
import weir.sql.Sql;

/** A job with some of its columns as the server's own text, so that they can go back exactly as they came. */
record ColumnTexts(RowVersion row, List<@Nullable String> values) {
    private static final Sql READ = Sql.load(ColumnTexts.class, "cells");

    static List<ColumnTexts> read(
            Transaction transaction, MappedTable jobs, List<String> keys, List<Relation.Column> columns) {
        String cells = columns.stream()
                .map(column -> jobs.alias() + "." + Sql.identifier(column.name()) + "::text")
                .collect(Collectors.joining(", "));
        return transaction
                .query(READ.with(RowVersion.fragments(jobs))
                        .with("cells", cells)
                        .with("wanted", jobs.keyIn(":keys"))
                        .text())
                .bindArray("keys", String.class, keys)
                .map((row, _) -> new ColumnTexts(RowVersion.read(row), Arrays.asList((String[])
                        row.getArray("cells").getArray())))
                .list();
    }

    /** The columns that differ; all of them for a row that came or went. */
    static Map<String, JobChange.Cell> changed(
            List<Relation.Column> columns, @Nullable ColumnTexts before, @Nullable ColumnTexts after) {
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
