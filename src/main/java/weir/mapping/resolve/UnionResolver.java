package weir.mapping.resolve;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import weir.db.catalog.Relation.Column;
import weir.mapping.resolve.FragmentChecker.Mistake;
import weir.model.Field;
import weir.model.JobState;

/** Makes one mapped table of a jobs table and its side tables, each of which has been fitted by itself. */
final class UnionResolver {
    private UnionResolver() {}

    static MappedTable join(MappedTable main, List<SideTable> sides) {
        sides.forEach(side -> requireAlike(main, side));
        TableUnion union = new TableUnion(main, sides);
        Map<Field, Column> columns = new EnumMap<>(main.columns());
        Map<Field, String> expressions = new HashMap<>(main.expressions());
        for (Field field : union.sideFields()) {
            columns.put(field, Column.computed("", TableUnion.typeOf(field)));
            expressions.put(field, union.sql(field));
        }
        List<Column> key = new ArrayList<>(main.keyParts());
        if (union.has(SideTable.Link.RENUMBERS)) {
            key.add(TableUnion.SOURCE);
            columns.put(Field.KEY, Column.computed("", "text"));
            expressions.put(Field.KEY, new CompositeKey(main.alias(), key).text());
        }
        Map<JobState, List<String>> values = new EnumMap<>(JobState.class);
        Set<JobState> states = EnumSet.noneOf(JobState.class);
        for (MappedTable table : union.tables()) {
            states.addAll(table.states());
            table.stateValues()
                    .forEach((state, its) -> values.merge(
                            state,
                            its,
                            (had, more) -> Stream.concat(had.stream(), more.stream())
                                    .distinct()
                                    .toList()));
        }
        return new MappedTable(
                main.relation().withColumns(union.columns()),
                main.alias(),
                columns,
                values,
                states,
                main.rows().spanning(union),
                expressions,
                main.rules(),
                null,
                key,
                main.timeZone());
    }

    private static void requireAlike(MappedTable main, SideTable side) {
        MappedTable table = side.table();
        if (side.link() == SideTable.Link.POINTS) {
            return;
        }
        for (Column own : table.relation().columns()) {
            for (Column other : main.relation().columns()) {
                boolean castable = own.type().equals(other.type())
                        || (own.category() == other.category() && own.type().matches("text|character.*|\\w*int\\w*"));
                if (own.name().equals(other.name()) && !castable) {
                    throw new Mistake(
                            "side_tables",
                            "the column " + own.name() + " is " + own.type() + " in "
                                    + table.relation().fullName() + ", and " + other.type() + " in "
                                    + main.relation().fullName() + ". Weir reads the two as one.");
                }
            }
        }
    }
}
