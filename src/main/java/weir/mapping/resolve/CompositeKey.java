package weir.mapping.resolve;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.db.catalog.Relation;

/** A key of several columns as one text, such as {@code emails/42}. All parts but the last escape % and / as URLs do. */
record CompositeKey(String alias, List<Relation.Column> parts) {
    String text() {
        return each(
                " || '/' || ",
                i -> isLast(i)
                        ? column(i) + "::text"
                        : "replace(replace(" + column(i) + "::text, '%', '%25'), '/', '%2F')");
    }

    /** True of the row whose key is that text. */
    String is(String text) {
        return each(" AND ", i -> column(i) + " = " + part(text, i));
    }

    /** True of the rows whose key is in a text array. */
    String in(String texts) {
        return "(" + each(", ", this::column) + " IN (SELECT DISTINCT "
                + IntStream.range(0, parts.size())
                        .mapToObj(i -> part("wanted_key", i))
                        .collect(Collectors.joining(", "))
                + " FROM unnest(" + uncounted("CAST(" + texts + " AS text[])") + ") AS wanted_key))";
    }

    /**
     * Hides an array's length from the planner. It counts on each key being sought in every partition, though only one
     * is read, and so would rather scan the table.
     */
    static String uncounted(String array) {
        return "(SELECT " + array + ")";
    }

    private String part(String text, int i) {
        String part = isLast(i)
                ? "regexp_replace(" + text + ", '^([^/]*/){" + i + "}', '')"
                : "replace(replace(split_part(" + text + ", '/', " + (i + 1) + "), '%2F', '/'), '%25', '%')";
        return "CAST(" + part + " AS " + parts.get(i).type() + ")";
    }

    private String column(int i) {
        return parts.get(i).of(alias);
    }

    private boolean isLast(int i) {
        return i == parts.size() - 1;
    }

    private String each(String separator, IntFunction<String> sql) {
        return IntStream.range(0, parts.size()).mapToObj(sql).collect(Collectors.joining(separator, "(", ")"));
    }
}
