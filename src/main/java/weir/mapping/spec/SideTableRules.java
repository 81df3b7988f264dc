package weir.mapping.spec;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;

/** What a mapping's {@code side_tables} must satisfy, whatever the database. */
final class SideTableRules {
    private SideTableRules() {}

    static void check(TableMapping jobs, List<TableMapping> sides) {
        int keyParts = jobs.columns()
                .getOrDefault(Field.KEY, FieldExpression.column())
                .columns()
                .size();
        require(keyParts > 0 && jobs.consumers() == null, "a \"key\" of columns in \"jobs\", and no \"consumers\"");
        require(sides.stream().allMatch(side -> side != null), "each table to be described");
        for (TableMapping side : sides) {
            side.require("side_tables", Field.STATE);
            FieldExpression job = side.columns().get(Field.JOB);
            FieldExpression key = side.columns().get(Field.KEY);
            FieldExpression link = job == null ? key : job;
            require(
                    link != null
                            && (job == null || key == null)
                            && link.columns().size() == keyParts,
                    "either \"job\" or \"key\" in each table, with as many columns as the job's key");
            require(
                    side.where() == null && side.view() == null && side.consumers() == null,
                    "tables with no \"where\", \"view\" or \"consumers\"");
            require(
                    !side.allColumns().containsKey(Field.LINEAGE)
                            || jobs.columns().containsKey(Field.LINEAGE),
                    "\"lineage\" in \"jobs\" too, where one of them has it");
        }
        Map<String, JobState> meanings = new HashMap<>();
        Stream.concat(Stream.of(jobs), sides.stream())
                .forEach(table -> table.allStates()
                        .forEach((state, values) -> values.forEach(value -> require(
                                meanings.computeIfAbsent(value, _ -> state) == state,
                                "the state value \"" + value + "\" to mean the same in each table"))));
    }

    private static void require(boolean holds, String what) {
        if (!holds) {
            throw new UsageException("\"side_tables\" needs " + what + ".");
        }
    }
}
