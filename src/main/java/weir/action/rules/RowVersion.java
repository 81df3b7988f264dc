package weir.action.rules;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import weir.action.journal.RowValues;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.sql.Sql;

/**
 * One version of a job's or a page's row.
 *
 * @param page zero for a job
 * @param version the row's {@code xmin}, which any write changes, even one that leaves the same values behind
 */
public record RowVersion(String job, long page, long version, RowValues values) {
    private static final Sql COLUMNS = Sql.load(RowVersion.class, "row");

    /** A job that has no row. No row has its version. */
    public static RowVersion absent(String job) {
        return new RowVersion(job, 0, 0, new RowValues("deleted", null, null, null, null, null));
    }

    @JsonIgnore
    public boolean isAbsent() {
        return version == 0;
    }

    public static RowVersion read(ResultSet row) throws SQLException {
        return new RowVersion(row.getString("job"), row.getLong("page"), row.getLong("version"), RowValues.read(row));
    }

    /** Fragments with which one statement serves both the jobs table and the pages table. */
    public static Map<String, String> fragments(MappedTable table) {
        Map<String, String> fragments = new HashMap<>();
        for (Field field : Field.values()) {
            fragments.put(field.word(), table.sql(field));
        }
        boolean pages = table.has(Field.JOB);
        Field job = pages ? Field.JOB : Field.KEY;
        fragments.put("table", table.from());
        fragments.put("job", table.sql(job));
        fragments.put("job_type", table.definition(job).type());
        fragments.put("page", pages ? table.sql(Field.PAGE) : "0");
        fragments.put("version", table.alias() + ".xmin");
        fragments.put("row", COLUMNS.with(fragments).text().strip());
        return fragments;
    }
}
