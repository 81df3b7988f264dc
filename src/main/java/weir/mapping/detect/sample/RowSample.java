package weir.mapping.detect.sample;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.spec.FieldExpression;
import weir.secrets.Secrets;

/**
 * The rows of a table that were written last.
 *
 * @param rows short texts by column name, the newest first; a null is absent
 * @param at the database's clock
 */
public record RowSample(List<Map<String, String>> rows, Instant at) {

    public RowSample masked(Secrets secrets) {
        return new RowSample(
                rows.stream()
                        .map(row -> row.entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey, cell -> secrets.mask(cell.getKey(), cell.getValue()))))
                        .toList(),
                at);
    }

    public Stream<String> values(Column column) {
        return rows.stream().flatMap(row -> Stream.ofNullable(row.get(column.name())));
    }

    /** Whether a row's time is there, its flag is true or its text says something, as {@link weir.mapping.detect.StateRuleFinder#isSet} tells in SQL. */
    public static boolean isSet(Map<String, String> row, Column column) {
        String value = row.getOrDefault(column.name(), "");
        return !value.isEmpty() && !value.equals(column.category() == Category.INTEGER ? "0" : "false");
    }

    /** A row's timestamp or time since 1970, with a zone-less one read as UTC. Infinity is not a time. */
    public static Optional<Instant> time(Map<String, String> row, Column column) {
        String number = row.getOrDefault(column.name(), "");
        if (column.category() == Category.INTEGER && number.matches("\\d{10}(\\d{3}){0,2}")) {
            return Optional.of(Instant.ofEpochSecond(Long.parseLong(number.substring(0, 10))));
        }
        return Optional.ofNullable(row.get(column.name()))
                .map(text -> column.type().equals("date") ? text + " 00:00:00" : text)
                .filter(text -> text.matches("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(\\+00)?"))
                .map(text -> LocalDateTime.parse(text.replace("+00", "").replace(' ', 'T'))
                        .toInstant(ZoneOffset.UTC));
    }

    /** How many of an integer column's units make a second, if it holds times since 1970. */
    public Optional<Long> epochUnit(Column column) {
        return values(column)
                .map(String::length)
                .filter(digits -> digits == 10 || digits == 13 || digits == 16)
                .findFirst()
                .map(digits -> Math.powExact(10L, digits - 10));
    }

    /** A time column as a timestamp. Go and PHP write zero for a time that is not set. */
    public FieldExpression timestamp(Column time) {
        if (time.type().equals("date")) {
            return FieldExpression.sql(time.of("j") + "::timestamptz");
        }
        if (time.category() != Category.INTEGER) {
            return FieldExpression.column(time.name());
        }
        long unit = epochUnit(time).orElse(1L);
        return FieldExpression.sql(
                "to_timestamp(nullif(j." + time.sql() + ", 0)" + (unit == 1 ? ")" : " / " + unit + ".0)"));
    }
}
