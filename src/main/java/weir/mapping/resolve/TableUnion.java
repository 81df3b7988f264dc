package weir.mapping.resolve;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Column;
import weir.mapping.resolve.SideTable.Link;
import weir.model.Field;
import weir.model.JobState;
import weir.sql.Sql;

/**
 * The SQL that reads a jobs table and its side tables as one table, with a row for each job. A row has the address of
 * the table that gives the job its state, so the job's address changes whenever its state does.
 *
 * <p>Each table's rows carry its name as a constant. The planner folds that, and so leaves out the tables that a
 * condition rules out, and the join to the jobs table where nothing needs it.
 */
public record TableUnion(MappedTable main, List<SideTable> sides) {
    static final Column SOURCE = Column.computed("source_table", "text");

    public TableUnion {
        sides = List.copyOf(sides);
    }

    /** The jobs table's columns, those that only a table of moved rows has, and the name of a row's table. */
    List<Column> columns() {
        Map<String, Column> columns = new LinkedHashMap<>();
        main.relation().columns().forEach(column -> columns.put(column.name(), column));
        sides.stream()
                .filter(side -> side.link() != Link.POINTS)
                .flatMap(side -> side.table().relation().columns().stream())
                .forEach(column -> columns.putIfAbsent(column.name(), column));
        columns.put(SOURCE.name(), SOURCE);
        return List.copyOf(columns.values());
    }

    /** The fields that some side table gives in its own way. */
    Set<Field> sideFields() {
        Set<Field> fields = EnumSet.noneOf(Field.class);
        sides.forEach(side -> fields.addAll(side.table().columns().keySet()));
        fields.removeAll(Set.of(Field.KEY, Field.JOB));
        return fields;
    }

    /** One of the {@link #sideFields}: the side table's value where it gives one, and otherwise the jobs table's. */
    String sql(Field field) {
        String own = "j." + sideColumn(field);
        if (!main.has(field)) {
            return own;
        }
        Stream<MappedTable> giving = sides.stream().map(SideTable::table).filter(table -> table.has(field));
        return "(CASE WHEN " + isIn(giving) + " THEN " + own + " ELSE " + cast(main.sql(field), typeOf(field))
                + " END)";
    }

    static String typeOf(Field field) {
        return switch (field.type) {
            case TIME -> "timestamp with time zone";
            case INTEGER -> "bigint";
            case ANY -> "text";
        };
    }

    /** True of the rows whose state is one of those values, in terms that the jobs table's indexes can serve. */
    String holds(Collection<String> values) {
        List<String> tests = new ArrayList<>();
        for (MappedTable table : tables()) {
            List<String> all = table.valuesOf(List.of(JobState.values()));
            List<String> its = values.stream().filter(all::contains).toList();
            if (its.isEmpty()) {
                continue;
            }
            String listed = its.stream().map(Sql::literal).collect(Collectors.joining(", "));
            tests.add(isIn(Stream.of(table)) + " AND "
                    + (table.equals(main) ? main.holds(its) : "j." + sideColumn(Field.STATE) + " IN (" + listed + ")"));
        }
        return tests.isEmpty() ? "false" : "(" + String.join(" OR ", tests) + ")";
    }

    /** The jobs table, and then the side tables. */
    List<MappedTable> tables() {
        return Stream.concat(Stream.of(main), sides.stream().map(SideTable::table))
                .toList();
    }

    boolean has(Link link) {
        return sides.stream().anyMatch(side -> side.link() == link);
    }

    /** True of the rows that come from those of the {@link #tables}. */
    static String isIn(Stream<MappedTable> tables) {
        return tables.map(table -> Sql.literal(table.relation().name()))
                .collect(Collectors.joining(", ", SOURCE.of("j") + " IN (", ")"));
    }

    /** A SELECT for each of the {@link #tables}. */
    List<String> selects() {
        List<Column> columns = columns();
        Set<Field> fields = sideFields();
        List<String> selects = new ArrayList<>();
        selects.add(select(main, Link.POINTS, columns, fields) + " FROM " + main.target() + unlessPointedTo());
        for (SideTable side : sides) {
            String join = side.link() == Link.POINTS ? " LEFT JOIN " + main.target() + " ON " + pointsToJob(side) : "";
            selects.add(select(side.table(), side.link(), columns, fields) + " FROM "
                    + side.table().target() + join);
        }
        return selects;
    }

    private String select(MappedTable table, Link link, List<Column> columns, Set<Field> fields) {
        List<String> items = new ArrayList<>();
        columns.forEach(column -> items.add(value(table, link, column) + " AS " + column.sql()));
        fields.forEach(field -> items.add(
                cast(table.equals(main) ? "NULL" : table.sql(field), typeOf(field)) + " AS " + sideColumn(field)));
        Stream.of("ctid", "xmin", "xmax", "tableoid").forEach(name -> items.add(table.alias() + "." + name));
        return "SELECT " + String.join(", ", items);
    }

    /** The planner merges a union into the statement around it only if each column has one type in all its parts. */
    private String value(MappedTable table, Link link, Column wanted) {
        if (wanted.equals(SOURCE)) {
            return cast(Sql.literal(table.relation().name()), wanted.type());
        }
        int keyPart = main.keyParts().indexOf(wanted);
        MappedTable holder = keyPart < 0 && link == Link.POINTS ? main : table;
        Column found = keyPart < 0
                ? named(holder.relation(), wanted.name())
                : table.keyParts().get(keyPart);
        if (found == null) {
            return cast("NULL", wanted.type());
        }
        return found.type().equals(wanted.type()) ? holder.sql(found) : cast(holder.sql(found), wanted.type());
    }

    private static @Nullable Column named(Relation table, String name) {
        return table.columns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** A job that a side table points to is read from there. None points to a done one, which spares nearly all the looking. */
    private String unlessPointedTo() {
        // The offset keeps the planner from also planning to hash the whole of each table.
        String pointedTo = sides.stream()
                .filter(side -> side.link() == Link.POINTS)
                .map(side ->
                        "EXISTS (SELECT FROM " + side.table().target() + " WHERE " + pointsToJob(side) + " OFFSET 0)")
                .collect(Collectors.joining(" OR "));
        return pointedTo.isEmpty()
                ? ""
                : " WHERE " + main.inStates(List.of(JobState.DONE)) + " OR NOT (" + pointedTo + ")";
    }

    private String pointsToJob(SideTable side) {
        return main.sql(Field.KEY) + " = " + side.table().sql(Field.KEY);
    }

    private static String sideColumn(Field field) {
        return "weir_" + field.word();
    }

    private static String cast(String sql, String type) {
        return "CAST(" + sql + " AS " + type + ")";
    }
}
