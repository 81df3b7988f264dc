package weir.mapping.resolve;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import weir.db.Batch;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.resolve.FragmentChecker.Mistake;
import weir.mapping.spec.FieldExpression;
import weir.mapping.spec.MessageConsumer;
import weir.mapping.spec.TableMapping;
import weir.model.Field;
import weir.sql.Sql;

/**
 * Turns a table of messages into one row for each message and consumer that reads it. A flag that no consumer sets
 * stays false for ever, so it gives no row; a message that none reads gives one, with the consumer "none".
 */
final class ConsumerRows {

    private static final Sql EVER_SET = Sql.load(ConsumerRows.class, "flag-ever-set");

    private final Transaction transaction;
    private final Relation table;
    private final TableMapping mapping;
    private final Relation.Column kind;

    ConsumerRows(Transaction transaction, Relation table, TableMapping mapping) {
        this.transaction = transaction;
        this.table = table;
        this.mapping = mapping;
        this.kind = firstColumn(Field.KIND);
    }

    /** One branch for each consumer, so that each can use the partial index on its own flag. A consumer that an earlier fit found is kept: one that dies is not to vanish with its last consumed row. */
    List<RowSource.Branch> branches(List<RowSource.Branch> earlier) {
        List<RowSource.Branch> branches = new ArrayList<>();
        List<String> read = new ArrayList<>();
        Batch batch = new Batch();
        List<Runnable> afterBatch = new ArrayList<>();
        for (MessageConsumer consumer : Objects.requireNonNull(mapping.consumers())) {
            Relation.Column flag = FragmentChecker.column("jobs.consumers", table, consumer.flag());
            if (!flag.type().equals("boolean")) {
                throw new Mistake("jobs.consumers", "the flag " + flag.name() + " is not a boolean column.");
            }
            List<String> seen = consumer.unconfirmed() ? everSet(batch, flag, kindsOf(consumer)) : kindsOf(consumer);
            String columns = branch(consumer.name(), sql(flag), "").columns();
            afterBatch.add(() -> {
                List<String> kinds = kindsOf(consumer).stream()
                        .filter(value -> seen.contains(value)
                                || earlier.stream()
                                        .anyMatch(had -> had.columns().equals(columns)
                                                && had.condition().contains(Sql.literal(value))))
                        .toList();
                read.addAll(kinds);
                if (!kinds.isEmpty()) {
                    branches.add(branch(consumer.name(), sql(flag), isAmong(kinds)));
                }
            });
        }
        transaction.run(batch);
        afterBatch.forEach(Runnable::run);
        branches.add(branch("none", "NULL::boolean", read.isEmpty() ? "true" : "(" + isAmong(read) + ") IS NOT TRUE"));
        return branches;
    }

    private static RowSource.Branch branch(String consumer, String flag, String condition) {
        return new RowSource.Branch(Sql.literal(consumer) + "::text AS consumer, " + flag + " AS consumed", condition);
    }

    private List<String> kindsOf(MessageConsumer consumer) {
        return kind.labels().isEmpty()
                ? consumer.kinds()
                : kind.labels().stream()
                        .filter(label -> consumer.kinds().contains(label)
                                || consumer.kinds().contains(label.substring(label.lastIndexOf('.') + 1)))
                        .toList();
    }

    /** The kinds for which the flag is ever set, once the batch has run. */
    private List<String> everSet(Batch batch, Relation.Column flag, List<String> kinds) {
        List<Sql> tests = kinds.stream()
                .map(value -> EVER_SET.with("flag", sql(flag))
                        .with("table", table.sql())
                        .with("kind", Sql.literal(value))
                        .with("of_kind", isAmong(List.of(value)))
                        .with("key", sql(firstColumn(Field.KEY))))
                .toList();
        return batch.union(tests, row -> row.getString(1)).rows();
    }

    private String isAmong(List<String> values) {
        return values.stream().distinct().map(Sql::literal).collect(Collectors.joining(", ", sql(kind) + " IN (", ")"));
    }

    private Relation.Column firstColumn(Field field) {
        FieldExpression expression = mapping.columns().get(field);
        if (expression == null || expression.columns().isEmpty()) {
            throw new Mistake("jobs.consumers", "consumers need a column for \"" + field.word() + "\".");
        }
        return FragmentChecker.column(
                "jobs.columns." + field.word(), table, expression.columns().getFirst());
    }

    private static String sql(Relation.Column column) {
        return column.of("j");
    }
}
