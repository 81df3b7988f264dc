package weir.mapping.detect.sample;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import weir.db.Database;
import weir.db.catalog.Relation;
import weir.store.JsonFiles;

/**
 * A table's defaults, constraints, indexes and size.
 *
 * @param indexes its valid B-trees, the primary key first
 * @param leafBlocks the size of each table that holds some of its rows, the newest first
 * @param deletions rows deleted since the statistics were reset
 */
public record TableDefinition(
        Map<String, Details> columns,
        List<Index> indexes,
        List<Long> leafBlocks,
        long deletions,
        int version,
        String serverZone) {

    private static final String QUERY =
            Relation.overTree(TableDefinition.class, "definition").text();
    private static final Pattern CONSTANT = Pattern.compile("'((?:[^']|'')*+)'|(?<![\\w\"])(\\d+)(?![\\w\"])");

    /**
     * What is declared of one column.
     *
     * @param initial its default, as SQL, or nothing
     * @param labels the values of its enum type
     */
    public record Details(String initial, boolean generated, String comment, List<String> labels, List<String> checks) {
        /** The only values that it can hold, in the order of their declaration; none if it can hold any. */
        public List<String> allowed() {
            return labels.isEmpty()
                    ? checks.stream()
                            .filter(check ->
                                    check.contains(" = ") && !check.matches("(?s).*([<>~]|\\bNOT \\(|\\w\\().*"))
                            .flatMap(check -> constants(check).stream())
                            .distinct()
                            .toList()
                    : labels;
        }

        Optional<String> initialValue() {
            return initial.matches("(?s)('|\\d).*")
                    ? constants(initial).stream().findFirst()
                    : Optional.empty();
        }
    }

    /**
     * An index.
     *
     * @param condition the WHERE clause of a partial one, or nothing
     */
    public record Index(List<String> columns, boolean unique, String condition) {
        boolean leadsWith(String column) {
            return condition.isEmpty() && columns.getFirst().equals(column);
        }

        public boolean tests(String column) {
            return mentions(condition, column);
        }

        private static boolean mentions(String sql, String column) {
            return Pattern.compile("(?<![\\w'])" + Pattern.quote(column) + "(?![\\w'])")
                    .matcher(sql)
                    .find();
        }

        /** The values that the condition compares a column with. */
        public List<String> valuesOf(String column) {
            return Pattern.compile(" AND ")
                    .splitAsStream(condition)
                    .filter(part -> mentions(part, column) && !part.contains(" OR "))
                    .flatMap(part -> constants(part).stream())
                    .toList();
        }
    }

    public static TableDefinition read(Database database, TableOutline table) {
        return JsonFiles.MAPPER.readValue(
                database.<String>read(transaction -> transaction
                        .query(QUERY)
                        .bind("table", table.sql())
                        .mapTo(String.class)
                        .one()),
                TableDefinition.class);
    }

    public Details of(TableOutline.Column column) {
        return Objects.requireNonNullElse(columns.get(column.name()), new Details("", false, "", List.of(), List.of()));
    }

    long blocks() {
        return leafBlocks.stream().mapToLong(Long::longValue).sum();
    }

    /** The sets of columns that tell rows apart, the primary key first. */
    public List<List<String>> uniqueKeys() {
        return indexes.stream()
                .filter(index -> index.unique() && index.condition().isEmpty())
                .map(Index::columns)
                .filter(key -> !key.contains(""))
                .toList();
    }

    private static List<String> constants(String sql) {
        return CONSTANT.matcher(sql)
                .results()
                .map(constant -> constant.group(1) == null
                        ? constant.group(2)
                        : constant.group(1).replace("''", "'"))
                .toList();
    }
}
