package weir.health;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import weir.db.Transaction;
import weir.mapping.index.IndexAdvice;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.StuckBy;
import weir.scan.Condition;
import weir.scan.TypedEquality;

/** Whether the workers, the dispatcher and Weir each have the index that they need. */
record IndexChecks(MappedQueue queue, PartitionGroup tables, HealthThresholds limits) {
    private static final String CARRY_ON =
            "Run each statement by itself, outside a transaction. Workers carry on meanwhile.";
    private static final String NOT_INDEXABLE = "Weir knows no index for this value as the mapping reads it: PostgreSQL"
            + " indexes only immutable SQL with no subquery. Keep it in a text column with an index, and map that column.";
    /** The estimate of rows can be missing or stale, so a table also counts as large by its bytes. */
    private static final long WIDE_ROW_BYTES = 800;

    /** A table's size, and whether it is partitioned by state, so that a state's rows already lie apart. */
    public record Shape(long bytes, boolean byState) {}

    private record Table(MappedTable mapped, Indexes indexes, Shape shape, long rows) {
        String name() {
            return mapped.relation().fullName();
        }

        boolean exceeds(long limit) {
            return Math.max(rows, shape.bytes() / WIDE_ROW_BYTES) >= limit;
        }
    }

    CheckOutcome claim(Transaction transaction) {
        Table jobs = describe(transaction, queue.jobs());
        ClaimIndexCheck claims =
                new ClaimIndexCheck(queue, jobs.indexes(), jobs.shape().byState());
        if (claims.findsQueuedJobs(transaction)) {
            return queue.capabilities().stuckBy() != StuckBy.LEASE || claims.findsExpiredLeases(transaction)
                    ? CheckOutcome.of(List.of(), "An index leads workers straight to the jobs that they can claim.")
                    : CheckOutcome.of(List.of(unindexedLeases(transaction, jobs)), "");
        }
        boolean onlyOrder = queue.capabilities().retention().deletesFinished()
                && !queue.jobs().isColumn(Field.STATE);
        if (!queue.jobs().isColumn(onlyOrder ? claims.order() : Field.STATE)) {
            return CheckOutcome.cannotSee(
                    "The mapping computes the state, and no index matches its rules for a queued job."
                            + " Workers may ask for jobs in other terms, which Weir cannot check.");
        }
        boolean small = !jobs.exceeds(limits.rows());
        Severity ifLarge = jobs.exceeds(limits.rows() * 100) ? Severity.CRITICAL : Severity.WARNING;
        HealthFinding finding = missing(
                small ? Severity.NOTICE : ifLarge,
                "No index finds the queued jobs of " + jobs.name(),
                "Each claim has to read rows that it does not want, so it slows as the table grows."
                        + (small ? " The table is still too small for that to hurt." : ""),
                jobs,
                build(
                        transaction,
                        onlyOrder
                                ? IndexAdvice.forOrder(jobs.mapped(), claims.order())
                                : IndexAdvice.forStates(jobs.mapped())));
        return CheckOutcome.of(List.of(finding), "");
    }

    /** No more than a notice: Weir cannot tell whether each claim looks for them, or a rare clean-up does. */
    private static HealthFinding unindexedLeases(Transaction transaction, Table jobs) {
        return missing(
                Severity.NOTICE,
                "No index finds the expired leases of " + jobs.name(),
                "Queued jobs have an index. Whatever takes back expired leases has to read the whole table, which slows"
                        + " the workers if they do that in each claim.",
                jobs,
                build(transaction, IndexAdvice.forStates(jobs.mapped())));
    }

    CheckOutcome counting(Transaction transaction) {
        Table jobs = describe(transaction, queue.jobs());
        if (jobs.indexes().leadWith(Field.STATE, Field.ENQUEUED_AT)) {
            return CheckOutcome.of(List.of(), "An index on state and enqueue time serves job lists and the past.");
        }
        if (!jobs.exceeds(limits.rows())) {
            return CheckOutcome.of(List.of(), "The table is small enough to list without one.");
        }
        HealthFinding finding = missing(
                Severity.NOTICE,
                "No index serves the job lists of " + jobs.name(),
                "Counts do not need one. Lists of finished jobs and the reconstruction of history have to scan the table, at a pace that spares the workers.",
                jobs,
                countingRemedy(transaction, jobs));
        return CheckOutcome.of(List.of(finding), "");
    }

    private Remedy countingRemedy(Transaction transaction, Table jobs) {
        if (!queue.jobs().isColumn(Field.STATE) || !queue.jobs().isColumn(Field.ENQUEUED_AT)) {
            return new Remedy(
                    "No index would help: Weir lists through one only where the state and the enqueue time are"
                            + " plain columns.");
        }
        return claim(transaction).findings().isEmpty()
                ? build(transaction, IndexAdvice.forStates(jobs.mapped()))
                : new Remedy("The index under the finding on queued jobs or expired leases mends this too.");
    }

    CheckOutcome outbox(Transaction transaction) {
        Table outbox = describe(transaction, Objects.requireNonNull(queue.outbox()));
        if (outbox.indexes().reach(transaction, outbox.mapped().sql(Field.PUBLISHED_AT) + " IS NULL")) {
            return CheckOutcome.of(List.of(), "An index leads straight to the unpublished rows.");
        }
        if (!outbox.exceeds(limits.rows())) {
            return CheckOutcome.of(List.of(), "The outbox is small enough to read without one.");
        }
        HealthFinding finding = missing(
                Severity.WARNING,
                "No index finds the unpublished rows of " + outbox.name(),
                "The dispatcher reads every published row at each round, and so does Weir for the handoff age.",
                outbox,
                build(transaction, IndexAdvice.forUnpublished(outbox.mapped())));
        return CheckOutcome.of(List.of(finding), "");
    }

    CheckOutcome search(Transaction transaction) {
        record Lookup(MappedTable table, Field field, String what) {}
        List<Lookup> lookups = new ArrayList<>(List.of(
                new Lookup(queue.jobs(), Field.KEY, "a job by its id"),
                new Lookup(queue.jobs(), Field.DOCUMENT, "a document's jobs")));
        for (Dimension dimension : Dimension.ofDocuments()) {
            lookups.add(new Lookup(
                    queue.tableOf(dimension.field()), dimension.field(), "a " + dimension.word() + "'s jobs"));
        }
        lookups.add(new Lookup(queue.tableOf(Field.FILE_NAME), Field.FILE_NAME, "a file by its name"));
        if (queue.documents() != null) {
            lookups.add(new Lookup(queue.documents(), Field.KEY, "a job's document"));
        }
        if (queue.pages() != null) {
            lookups.add(new Lookup(queue.pages(), Field.JOB, "a job's pages"));
        }
        lookups.removeIf(lookup -> !lookup.table().has(lookup.field()));
        List<HealthFinding> findings = new ArrayList<>();
        boolean allIndexed = true;
        for (Table table : lookups.stream()
                .map(Lookup::table)
                .distinct()
                .map(mapped -> describe(transaction, mapped))
                .toList()) {
            for (Lookup lookup : lookups) {
                if (!lookup.table().equals(table.mapped()) || seeks(transaction, table, lookup.field())) {
                    continue;
                }
                allIndexed = false;
                if (table.exceeds(limits.rows())) {
                    findings.add(unsearchable(transaction, table, lookup.field(), lookup.what()));
                }
            }
        }
        boolean payloads = queue.capabilities().records(Field.PAYLOAD)
                || queue.capabilities().slicesBy(Dimension.KIND)
                || queue.search() != null;
        return CheckOutcome.of(
                findings,
                (payloads ? "Every search by id or name" : "Every search")
                        + (allIndexed ? " has an index." : " has an index, or a table too small to need one."));
    }

    private static HealthFinding unsearchable(Transaction transaction, Table table, Field field, String what) {
        // Workers compare a column in its own type, which its index serves even where Weir's comparison as text is not.
        boolean workersToo =
                (field == Field.KEY || field == Field.JOB) && !table.indexes().leadWith(field);
        return missing(
                workersToo ? Severity.WARNING : Severity.NOTICE,
                "No index finds " + what + " in " + table.name(),
                workersToo
                        ? "Each such lookup reads the whole table, for the workers as for Weir's searches and actions."
                        : "Weir has to scan the table for such a search, in paced steps.",
                table,
                build(transaction, IndexAdvice.forSearch(table.mapped(), field)));
    }

    /** Asks the planner about the comparison that a search makes, which an index on the same column may not serve. */
    private static boolean seeks(Transaction transaction, Table table, Field field) {
        MappedTable mapped = table.mapped();
        Indexes indexes = table.indexes();
        if (field == Field.KEY && mapped.keyParts().size() > 1) {
            // A subquery stands for any value of the type.
            String equal = mapped.storedKeyParts().stream()
                    .map(part -> mapped.sql(part) + " = (SELECT CAST(NULL AS " + part.type() + "))")
                    .collect(Collectors.joining(" AND "));
            return indexes.seek(transaction, equal, Map.of());
        }
        if (field == Field.FILE_NAME) {
            return indexes.seek(transaction, "lower(" + mapped.sql(field) + "::text) = 'name'", Map.of())
                    || indexes.seek(transaction, mapped.sql(field) + "::text ILIKE '%name%'", Map.of());
        }
        Condition equal = TypedEquality.of(mapped, field, List.of("1", new UUID(0, 1).toString()));
        return indexes.seek(transaction, equal.sql(), equal.values());
    }

    private Table describe(Transaction transaction, MappedTable table) {
        PartitionGroup parts = tables.within(table.relation().oid());
        String state = queue.jobs().definition(Field.STATE).name();
        Shape shape = parts.query(transaction, "shape")
                .bind("state", state)
                .map(ConstructorMapper.of(Shape.class))
                .one();
        return new Table(
                table, Indexes.of(transaction, table), shape, parts.stored().sum(TableStatistics::rows));
    }

    private static Remedy build(Transaction transaction, IndexAdvice advice) {
        List<String> statements = advice.statements(transaction);
        return new Remedy(statements.isEmpty() ? NOT_INDEXABLE : CARRY_ON, statements);
    }

    private static HealthFinding missing(Severity severity, String title, String effect, Table table, Remedy remedy) {
        List<HealthEvidence> evidence = new ArrayList<>(List.of(
                HealthEvidence.count("Rows, estimated", table.rows()),
                HealthEvidence.bytes("Size", table.shape().bytes())));
        if (table.indexes().byPartition().size() > 1) {
            evidence.add(HealthEvidence.count(
                    "Partitions", table.indexes().byPartition().size()));
        }
        return new HealthFinding(severity, title, effect, evidence, remedy);
    }
}
