package weir.mapping.detect;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.spec.FieldExpression;
import weir.model.DatabaseException;
import weir.model.Field;
import weir.sql.Sql;

/** Keys inside a JSON column that stand in for a column, written as {@code args.org.id}. */
final class PayloadKeys {
    static final Set<Field> FIELDS = Set.of(Field.TENANT, Field.FILE_NAME, Field.KIND, Field.DOCUMENT);

    private static final Sql KEYS = Sql.load(PayloadKeys.class, "payload-keys");
    private static final int MAX_COLUMNS = 4;

    private PayloadKeys() {}

    static List<String> read(TableEvidence jobs) {
        return jobs.table().columns().stream()
                .filter(column -> column.category() == Category.JSON)
                .limit(MAX_COLUMNS)
                .flatMap(column -> read(jobs, column).stream().map(key -> column.name() + "." + key))
                .toList();
    }

    private static List<String> read(TableEvidence jobs, Column column) {
        Sql sql = KEYS.with(
                Map.of("table", jobs.table().sql(), "tail", jobs.sampler().tail(), "column", column.of("t")));
        try {
            return jobs.database()
                    .read(transaction ->
                            transaction.query(sql).mapTo(String.class).list());
        } catch (DatabaseException unreadable) {
            // A json value may hold a NUL, which jsonb refuses. The keys can still be typed.
            return List.of();
        }
    }

    /** Empty unless the name is a key in a JSON column, and the field can be taken from one. */
    static Optional<FieldExpression> expression(Relation table, Field field, String name) {
        List<String> path = List.of(name.split("[.]"));
        if (!FIELDS.contains(field) || path.size() < 2 || table.column(name).isPresent()) {
            return Optional.empty();
        }
        return table.column(path.getFirst())
                .filter(column -> column.category() == Category.JSON)
                .map(column -> {
                    StringBuilder sql = new StringBuilder(column.of("j"));
                    for (int step = 1; step < path.size(); step++) {
                        sql.append(step == path.size() - 1 ? " ->> '" : " -> '")
                                .append(path.get(step).replace("'", "''"))
                                .append("'");
                    }
                    return FieldExpression.sql(sql.toString());
                });
    }

    /** A field's columns or, if {@link #expression} could have made its SQL, the name that it was made from. */
    static List<String> names(Field field, FieldExpression expression) {
        String sql = expression.alternatives().size() == 1
                ? expression.alternatives().getFirst().text()
                : "";
        return FIELDS.contains(field) && sql.matches("j\\.\"?\\w+\"?( -> '[^'.]+')* ->> '[^'.]+'")
                ? List.of(sql.substring(2).replaceAll(" ->>? ", ".").replaceAll("['\"]", ""))
                : expression.columns();
    }
}
