package weir.health;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.Query;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.Format;
import weir.sql.Sql;

/** Some of a queue's tables and partitions. One finding covers all partitions of a table that share its fault. */
record PartitionGroup(List<TableStatistics> parts) {
    /** A queue's mapped tables, each after those that it refers to. */
    static List<Long> roots(MappedQueue queue) {
        return Stream.of(queue.documents(), queue.jobs(), queue.pages(), queue.outbox())
                .filter(Objects::nonNull)
                .flatMap(table -> table.tables().stream())
                .map(table -> table.relation().oid())
                .toList();
    }

    /** Those that hold rows and meet the test. */
    PartitionGroup where(Predicate<TableStatistics> test) {
        return new PartitionGroup(
                parts.stream().filter(TableStatistics::stored).filter(test).toList());
    }

    /** Without the partitioned tables, whose rows are their partitions'. */
    PartitionGroup stored() {
        return where(_ -> true);
    }

    /** The parts of one mapped table. */
    PartitionGroup within(long root) {
        return new PartitionGroup(
                parts.stream().filter(part -> part.root() == root).toList());
    }

    /** One finding for each mapped table that is, or has a partition, in this group. */
    List<HealthFinding> findings(Function<PartitionGroup, HealthFinding> finding) {
        return parts.stream()
                .collect(Collectors.groupingBy(TableStatistics::root, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(PartitionGroup::new)
                .map(finding)
                .toList();
    }

    List<Long> oids() {
        return parts.stream().map(TableStatistics::oid).toList();
    }

    boolean isEmpty() {
        return parts.isEmpty();
    }

    long sum(ToLongFunction<TableStatistics> measure) {
        return parts.stream().mapToLong(measure).sum();
    }

    long max(ToLongFunction<TableStatistics> measure) {
        return parts.stream().mapToLong(measure).max().orElse(0);
    }

    /** A statement for each, from a pattern with {@code %s} for its name. */
    List<String> statements(String pattern) {
        return parts.stream().map(part -> pattern.formatted(part.name())).toList();
    }

    /** What to call the parts of one mapped table. */
    String name() {
        return parts.size() == 1
                ? parts.getFirst().name()
                : Format.counted(parts.size(), "partition") + " of "
                        + parts.getFirst().rootName();
    }

    HealthEvidence size() {
        return HealthEvidence.count("Rows, estimated", sum(TableStatistics::rows));
    }

    /** One of this package's statements, with these tables as its {@code :tables}. */
    Query query(Transaction transaction, String statement) {
        return transaction.query(Sql.load(PartitionGroup.class, statement)).bindArray("tables", Long.class, oids());
    }
}
