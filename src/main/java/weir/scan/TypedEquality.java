package weir.scan;

import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.db.catalog.Relation;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;

/** Compares a column with texts in the column's own type, so that its index serves, and never fails on a cast. */
public final class TypedEquality {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
    private static final Pattern WHOLE = Pattern.compile("-?[0-9]{1,19}");

    private TypedEquality() {}

    public static Condition of(MappedTable table, Field field, Collection<String> texts) {
        String parameter = table.alias() + "_" + field.word() + "_values";
        if (field == Field.KEY && table.keyParts().size() > 1) {
            String[] keys =
                    texts.stream().filter(text -> isKey(table.keyParts(), text)).toArray(String[]::new);
            return keys.length == 0 ? Condition.FALSE : Condition.of(table.keyIn(":" + parameter), parameter, keys);
        }
        return of(table.sql(field), table.definition(field).type(), parameter, texts);
    }

    public static Condition of(String value, String type, String parameter, Collection<String> texts) {
        List<String> possible = texts.stream().filter(text -> holds(type, text)).toList();
        if (possible.isEmpty()) {
            return Condition.FALSE;
        }
        // The index of a char(n) column, unlike a varchar's, does not serve its text.
        boolean asText = isText(type) && !type.equals("bpchar");
        return Condition.of(
                value + (asText ? "::text" : "") + " = ANY (CAST(:" + parameter + " AS " + (asText ? "text" : type)
                        + "[]))",
                parameter,
                possible.toArray(String[]::new));
    }

    private static boolean isKey(List<Relation.Column> parts, String text) {
        String[] values = text.split("/", parts.size());
        return values.length == parts.size()
                && IntStream.range(0, values.length)
                        .allMatch(i -> holds(parts.get(i).type(), values[i]));
    }

    /** What the spellings of one key have in common. A UUID or a number has several, also as part of a key. */
    public static String plainKey(MappedTable table, String text) {
        List<Relation.Column> parts =
                table.keyParts().size() > 1 ? table.keyParts() : List.of(table.definition(Field.KEY));
        String[] values = text.split("/", parts.size());
        return IntStream.range(0, values.length)
                .mapToObj(i -> isText(parts.get(i).type())
                        ? values[i]
                        : values[i]
                                .toLowerCase(Locale.ROOT)
                                .replaceAll("(?<=.)-", "")
                                .replaceFirst("^0+", ""))
                .collect(Collectors.joining("/"));
    }

    /** Whether the column is compared as text, where letter case counts. */
    public static boolean isText(MappedTable table, Field field) {
        return isText(table.definition(field).type());
    }

    public static boolean isText(String type) {
        return !type.matches("uuid|smallint|integer|bigint");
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
