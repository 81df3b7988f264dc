package weir.action;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import weir.connect.Sql;
import weir.mapping.Field;
import weir.mapping.MappedTable;

/**
 * One version of a job's or a page's row.
 *
 * @param page zero for a job
 * @param version the row's {@code xmin}, which any write changes, even one that leaves the same values behind
 */
record Row(String job, long page, long version, Marks marks) {
    private static final Sql COLUMNS = Sql.load(Row.class, "row");

    /** A job that has no row. No row has its version. */
    static Row absent(String job) {
        return new Row(job, 0, 0, new Marks("deleted", null, null, null, null, null));
    }

    @JsonIgnore
    boolean isAbsent() {
        return version == 0;
    }

    static Row read(ResultSet row) throws SQLException {
        return new Row(row.getString("job"), row.getLong("page"), row.getLong("version"), Marks.read(row));
    }

    /** Fragments with which one statement serves both the jobs table and the pages table. */
    static Map<String, String> fragments(MappedTable table) {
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
