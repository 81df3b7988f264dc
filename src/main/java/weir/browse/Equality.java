package weir.browse;

import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import weir.mapping.Field;
import weir.mapping.MappedTable;

/** Compares a column with texts in the column's own type, so that its index serves, and never fails on a cast. */
public final class Equality {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
    private static final Pattern WHOLE = Pattern.compile("-?[0-9]{1,19}");

    private Equality() {}

    public static Condition of(MappedTable table, Field field, Collection<String> texts) {
        String type = table.definition(field).type();
        List<String> possible = texts.stream().filter(text -> holds(type, text)).toList();
        if (possible.isEmpty()) {
            return Condition.FALSE;
        }
        String parameter = table.alias() + "_" + field.word() + "_values";
        String column = table.sql(field) + (isText(table, field) ? "::text" : "");
        return Condition.of(
                column + " = ANY (CAST(:" + parameter + " AS " + (isText(table, field) ? "text" : type) + "[]))",
                parameter,
                possible.toArray(String[]::new));
    }

    /** Whether the column is compared as text, where letter case counts. */
    public static boolean isText(MappedTable table, Field field) {
        return !table.definition(field).type().matches("uuid|smallint|integer|bigint");
    }

    private static boolean holds(String type, String text) {
        return switch (type) {
            case "uuid" -> UUID.matcher(text).matches();
            case "smallint" -> fits(text, Short.SIZE);
            case "integer" -> fits(text, Integer.SIZE);
            case "bigint" -> fits(text, Long.SIZE);
            default -> text.indexOf(0) < 0;
        };
    }

    private static boolean fits(String text, int bits) {
        return WHOLE.matcher(text).matches() && new BigInteger(text).bitLength() < bits;
    }
}
