package weir.db.catalog;

import java.util.List;
import java.util.regex.Pattern;

/** Picks things out of the SQL that PostgreSQL prints for a default, a constraint or an index's condition. */
final class PrintedSql {
    private static final Pattern CONSTANT = Pattern.compile("'((?:[^']|'')*+)'|(?<![\\w\"])(\\d+)(?![\\w\"])");

    private PrintedSql() {}

    /** Its strings and whole numbers. */
    static List<String> constants(String sql) {
        return CONSTANT.matcher(sql)
                .results()
                .map(constant -> constant.group(1) == null
                        ? constant.group(2)
                        : constant.group(1).replace("''", "'"))
                .toList();
    }

    static boolean mentions(String sql, String column) {
        return Pattern.compile("(?<![\\w'])" + Pattern.quote(column) + "(?![\\w'])")
                .matcher(sql)
                .find();
    }
}
