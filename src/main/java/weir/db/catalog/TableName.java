package weir.db.catalog;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.model.UsageException;
import weir.sql.Sql;

/** A table's name as someone typed it: {@code NAME} or {@code SCHEMA.NAME}, each part with or without quotes. */
public record TableName(@Nullable String schema, String table) {
    private static final String PART = "\\s*(\"(?:[^\"]|\"\")++\"|[^.\"]++)\\s*";
    private static final Pattern NAME = Pattern.compile("(?:" + PART + "\\.)?" + PART);

    public static TableName parse(String text) {
        Matcher name = NAME.matcher(text);
        if (!name.matches()) {
            throw new UsageException("\"" + text + "\" is not a table's name. Write NAME or SCHEMA.NAME.");
        }
        return new TableName(name.group(1) == null ? null : unquoted(name.group(1)), unquoted(name.group(2)));
    }

    /** Those that have this name in the very same letter case or, if none does, in any. */
    public List<Relation> among(List<Relation> tables) {
        List<Relation> exact = matching(tables, String::equals);
        return exact.isEmpty() ? matching(tables, String::equalsIgnoreCase) : exact;
    }

    private List<Relation> matching(List<Relation> tables, BiPredicate<String, String> same) {
        return tables.stream()
                .filter(found ->
                        same.test(found.name(), table) && (schema == null || same.test(found.schema(), schema)))
                .toList();
    }

    private static String unquoted(String part) {
        return part.startsWith("\"") ? Sql.nameOf(part) : part.strip();
    }
}
