package weir.monitor.tracking;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import weir.db.Batch;
import weir.db.Database;
import weir.mapping.resolve.MappedTable;
import weir.model.DatabaseException;
import weir.model.Field;
import weir.sql.Sql;

/**
 * The subqueries in a mapping that are the same for every job, such as the list of paused queues. A poll names each
 * field many times, so it reads these once and puts their values in its statements.
 */
public record Lookups(List<String> subqueries) {
    public static final Lookups NONE = new Lookups(List.of());

    /** A longer value costs more to parse each time than to look up. */
    private static final int MAX_VALUE_LENGTH = 2_000;

    private static final String QUOTED = "'[^']*+'|\"[^\"]*+\"";

    /** A quoted text, a parenthesis, or the start of a subquery with the word before it. */
    private static final Pattern TOKEN =
            Pattern.compile(QUOTED + "|(?i:(\\b\\w+\\s*)?(\\()\\s*(?:SELECT|WITH)\\b)|[()]");

    /** After these words a subquery is a set of rows, and no value. */
    private static final Pattern TAKES_ROWS = Pattern.compile("(?i)(in|exists|any|some|all)\\s*");

    private record Value(int number, String sql) {}

    /** Keeps those that PostgreSQL can run alone, since a column with no alias may be the job's. */
    public static Lookups of(Database database, MappedTable jobs) {
        Set<String> found = new LinkedHashSet<>();
        for (MappedTable table : jobs.tables()) {
            Pattern namesTheRow = Pattern.compile("\\b[j" + table.alias() + "]\\b");
            table.columns().keySet().stream()
                    .filter(field -> field != Field.PAYLOAD)
                    .flatMap(field -> outermost(table.sql(field)).stream())
                    .filter(subquery -> !namesTheRow.matcher(subquery).find())
                    .forEach(found::add);
        }
        found.removeIf(subquery -> !runsAlone(database, subquery));
        return new Lookups(List.copyOf(found));
    }

    private static List<String> outermost(String sql) {
        List<String> found = new ArrayList<>();
        int depth = 0;
        int start = -1;
        for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
            if (depth == 0 && token.group(2) != null) {
                String word = token.group(1) == null ? "" : token.group(1);
                start = word.strip().equalsIgnoreCase("array") ? token.start() : token.start(2);
                start = TAKES_ROWS.matcher(word).matches() ? -1 : start;
                depth = 1;
            } else if (depth > 0 && (token.group(2) != null || token.group().equals("("))) {
                depth++;
            } else if (depth > 0 && token.group().equals(")") && --depth == 0 && start >= 0) {
                found.add(sql.substring(start, token.end()));
            }
        }
        return found;
    }

    private static boolean runsAlone(Database database, String subquery) {
        try {
            return database.poll(transaction -> {
                Batch batch = new Batch();
                new Lookups(List.of(subquery)).readIn(batch);
                transaction.run(batch);
                return true;
            });
        } catch (DatabaseException failure) {
            return false;
        }
    }

    /** Adds their reading to a batch. Once that has run, the result puts their values in place of them in a statement. */
    UnaryOperator<String> readIn(Batch batch) {
        List<Sql> reads = new ArrayList<>();
        for (String subquery : subqueries) {
            reads.add(Sql.of("SELECT " + reads.size() + ", value::text, format_type(pg_typeof(value), -1) FROM (SELECT "
                    + subquery + " AS value OFFSET 0) once"));
        }
        List<Value> values = batch.union(reads, row -> {
                    String text = row.getString(2);
                    return new Value(
                            row.getInt(1),
                            "CAST(" + (text == null ? "NULL" : Sql.literal(text)) + " AS " + row.getString(3) + ")");
                })
                .rows();
        return statement -> subqueries.isEmpty() ? statement : inline(statement, values);
    }

    private String inline(String statement, List<Value> values) {
        Map<String, String> bySubquery = new HashMap<>();
        values.stream()
                .filter(value -> value.sql().length() <= MAX_VALUE_LENGTH)
                .forEach(value -> bySubquery.put(subqueries.get(value.number()), value.sql()));
        return Pattern.compile(subqueries.stream().map(Pattern::quote).collect(Collectors.joining("|")) + "|" + QUOTED)
                .matcher(statement)
                .replaceAll(match -> Matcher.quoteReplacement(bySubquery.getOrDefault(match.group(), match.group())));
    }
}
