package weir.jobs.document;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.jobs.JobRow;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.scan.Condition;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.TypedEquality;
import weir.secrets.MaskedText;
import weir.secrets.Secrets;
import weir.sql.Sql;

/** Every column of a job's row, of its document's and of one of its pages'. A part that the queue lacks is empty. */
public record RowDetails(List<ColumnValue> job, List<ColumnValue> document, List<ColumnValue> page) {
    public static final int CHARACTERS = 10_000;

    /** Reads them in one snapshot. The page is the number of a row in the pages table. */
    public static RowDetails read(QueueConnection connection, JobRow job, @Nullable Integer page, Progress progress) {
        MappedQueue queue = connection.queue();
        MappedTable documents = queue.documents();
        MappedTable pages = queue.pages();
        Secrets secrets = queue.secrets();
        return new PacedReader(connection.database(), progress).read(transaction -> {
            BiFunction<MappedTable, Condition, List<ColumnValue>> row =
                    (table, where) -> row(transaction, secrets, table, where);
            return new RowDetails(
                    row.apply(queue.jobs(), Condition.keys(queue, List.of(job.key()))),
                    documents == null || job.documentId() == null
                            ? List.of()
                            : row.apply(documents, TypedEquality.of(documents, Field.KEY, List.of(job.documentId()))),
                    pages == null || page == null
                            ? List.of()
                            : row.apply(
                                    pages,
                                    TypedEquality.of(pages, Field.JOB, List.of(job.key()))
                                            .and(Condition.of(pages.sql(Field.PAGE) + " = :page", "page", page))));
        });
    }

    private static List<ColumnValue> row(Transaction transaction, Secrets secrets, MappedTable table, Condition where) {
        Map<Relation.Column, String> values = new LinkedHashMap<>();
        Map<Relation.Column, Field> fields = new HashMap<>();
        table.relation().columns().forEach(column -> values.put(column, table.sql(column)));
        table.columns().forEach((field, column) -> fields.putIfAbsent(column, field));
        for (Field field : List.of(Field.ERROR, Field.PAYLOAD)) {
            if (table.has(field) && !table.isStored(field)) {
                Relation.Column computed = Relation.Column.computed(
                        field.word(), table.definition(field).type());
                values.put(computed, table.sql(field));
                fields.put(computed, field);
            }
        }
        List<Relation.Column> columns = List.copyOf(values.keySet());
        String starts = values.entrySet().stream()
                .map(value -> start(value.getValue(), value.getKey()))
                .collect(Collectors.joining(", "));
        return transaction
                .query(Sql.load(RowDetails.class, "details")
                        .with("columns", starts)
                        .with("table", table.from())
                        .with("where", where))
                .map((row, _) -> {
                    List<ColumnValue> details = new ArrayList<>();
                    for (Relation.Column column : columns) {
                        details.add(detail(secrets, fields.get(column), column, row.getString(details.size() + 1)));
                    }
                    return details;
                })
                .findFirst()
                .orElse(List.of());
    }

    /** SQL for the start of a value: one character more than is shown, which tells whether it was cut. */
    private static String start(String value, Relation.Column column) {
        if (column.type().equals("bytea")) {
            return "substring(" + value + " FOR " + CHARACTERS / 2 + ")::text";
        }
        String start = "left(" + value + "::text, " + (CHARACTERS + 1) + ")";
        return column.type().matches("text|character varying[^\\[]*")
                ? start
                : Sql.load(RowDetails.class, "value-start")
                        .with("value", value)
                        .with("start", start)
                        .text();
    }

    private static ColumnValue detail(
            Secrets secrets, @Nullable Field field, Relation.Column column, @Nullable String start) {
        if (start == null) {
            return new ColumnValue(column.name(), field, null, false);
        }
        boolean cut = start.codePointCount(0, start.length()) > CHARACTERS;
        String text = cut ? start.substring(0, start.offsetByCodePoints(0, CHARACTERS)) : start;
        String shown = laidOut(text, cut);
        return new ColumnValue(column.name(), field, new MaskedText(shown, secrets.find(column.name(), shown)), cut);
    }

    /** Pretty-prints JSON, and of a value that was cut, as much as can be parsed. Any other text stays as it is. */
    static String laidOut(String text, boolean cut) {
        if (!text.startsWith("{") && !text.startsWith("[")) {
            return text;
        }
        StringWriter out = new StringWriter();
        int copied = 0;
        try (JsonParser parser = JsonMapper.shared().createParser(text)) {
            // Left open on failure, since closing it would add brackets that the value does not have.
            JsonGenerator lines =
                    JsonMapper.shared().writerWithDefaultPrettyPrinter().createGenerator(out);
            try {
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    if (token.isNumeric()) {
                        lines.writeNumber(parser.getString());
                    } else {
                        lines.copyCurrentEvent(parser);
                    }
                    if (token != JsonToken.PROPERTY_NAME) {
                        lines.flush();
                        copied = (int) parser.currentLocation().getCharOffset();
                    }
                }
                return out.toString();
            } catch (JacksonException broken) {
                return cut ? out + text.substring(copied) : text;
            }
        }
    }
}
