package weir.health;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.IndexAdvice;
import weir.mapping.Indexes;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.JobState;
import weir.queue.StuckBy;

/** Whether the workers, the dispatcher and Weir each have the index that they need. */
record IndexChecks(MappedQueue queue, Tables tables, Limits limits) {
    private static final String SHAPE = Sql.load(IndexChecks.class, "shape").text();
    private static final String CARRY_ON =
            "Run each statement by itself, outside a transaction. Workers carry on meanwhile.";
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

    Outcome claim(Transaction transaction) {
        Table jobs = look(transaction, queue.jobs());
        boolean queued = reaches(transaction, jobs, queue.inState(JobState.QUEUED));
        if (queued && reachesExpired(transaction, jobs)) {
            return Outcome.of(List.of(), "An index leads workers straight to the jobs that they can claim.");
        }
        boolean small = !jobs.exceeds(limits.rows());
        Finding finding = missing(
                small ? Severity.NOTICE : jobs.exceeds(limits.rows() * 100) ? Severity.CRITICAL : Severity.WARNING,
                "No index finds the " + (queued ? "expired leases" : "queued jobs") + " of " + jobs.name(),
                "Each claim has to read rows that it does not want, so it slows as the table grows."
                        + (small ? " The table is still too small for that to hurt." : ""),
                jobs,
                build(transaction, IndexAdvice.forStates(jobs.mapped())));
        return Outcome.of(List.of(finding), "");
    }

    private boolean reachesExpired(Transaction transaction, Table jobs) {
        return queue.stuckBy() != StuckBy.LEASE || reaches(transaction, jobs, queue.leaseExpired());
    }

    private static boolean reaches(Transaction transaction, Table jobs, String claimable) {
        // In a partition of waiting jobs, an index on the time alone is a claim index.
        String inOrder = jobs.shape().byState() ? " AND " + jobs.mapped().sql(Field.ENQUEUED_AT) + " <= now()" : "";
        return jobs.indexes().leadWith(Field.STATE) || jobs.indexes().reach(transaction, claimable + inOrder);
    }

    Outcome counting(Transaction transaction) {
        Table jobs = look(transaction, queue.jobs());
        if (jobs.indexes().leadWith(Field.STATE, Field.ENQUEUED_AT)) {
            return Outcome.of(List.of(), "An index on state and enqueue time keeps every count live and cheap.");
        }
        if (!jobs.exceeds(limits.rows())) {
            return Outcome.of(List.of(), "The table is small enough to count without one.");
        }
        Finding finding = missing(
                Severity.NOTICE,
                "No index serves the counts and lists of " + jobs.name(),
                "Weir has to scan for what no index reaches. It paces those scans, so their counts are older and job"
                        + " lists are slower.",
                jobs,
                claim(transaction).findings().isEmpty()
                        ? build(transaction, IndexAdvice.forStates(jobs.mapped()))
                        : new Mend("Building the missing claim index mends this too."));
        return Outcome.of(List.of(finding), "");
    }

    Outcome outbox(Transaction transaction) {
        Table outbox = look(transaction, Objects.requireNonNull(queue.outbox()));
        if (outbox.indexes().reach(transaction, outbox.mapped().sql(Field.PUBLISHED_AT) + " IS NULL")) {
            return Outcome.of(List.of(), "An index leads straight to the unpublished rows.");
        }
        if (!outbox.exceeds(limits.rows())) {
            return Outcome.of(List.of(), "The outbox is small enough to read without one.");
        }
        Finding finding = missing(
                Severity.WARNING,
                "No index finds the unpublished rows of " + outbox.name(),
                "The dispatcher reads every published row at each round, and so does Weir for the handoff age.",
                outbox,
                build(transaction, IndexAdvice.forUnpublished(outbox.mapped())));
        return Outcome.of(List.of(finding), "");
    }

    Outcome search(Transaction transaction) {
        record Lookup(MappedTable table, Field field, String what) {}
        List<Lookup> lookups = new ArrayList<>(List.of(
                new Lookup(queue.jobs(), Field.KEY, "a job by its id"),
                new Lookup(queue.jobs(), Field.DOCUMENT, "a document's jobs"),
                new Lookup(queue.tableOf(Field.TENANT), Field.TENANT, "a tenant's jobs"),
                new Lookup(queue.tableOf(Field.FILE_NAME), Field.FILE_NAME, "a file by its name")));
        if (queue.documents() != null) {
            lookups.add(new Lookup(queue.documents(), Field.KEY, "a job's document"));
        }
        if (queue.pages() != null) {
            lookups.add(new Lookup(queue.pages(), Field.JOB, "a job's pages"));
        }
        lookups.removeIf(lookup ->
                !lookup.table().isColumn(lookup.field()) || lookup.table().isView());
        List<Finding> findings = new ArrayList<>();
        boolean allIndexed = true;
        for (Table table : lookups.stream()
                .map(Lookup::table)
                .distinct()
                .map(mapped -> look(transaction, mapped))
                .toList()) {
            for (Lookup lookup : lookups) {
                if (!lookup.table().equals(table.mapped()) || seeks(table, lookup.field())) {
                    continue;
                }
                allIndexed = false;
                if (table.exceeds(limits.rows())) {
                    findings.add(unsearchable(transaction, table, lookup.field(), lookup.what()));
                }
            }
        }
        String searches =
                queue.has(Field.PAYLOAD) || queue.search() != null ? "Every search by id or name" : "Every search";
        return Outcome.of(
                findings,
                searches + (allIndexed ? " has an index." : " has an index, or a table too small to need one."));
    }

    private static Finding unsearchable(Transaction transaction, Table table, Field field, String what) {
        boolean workersToo = field == Field.KEY || field == Field.JOB;
        return missing(
                workersToo ? Severity.WARNING : Severity.NOTICE,
                "No index finds " + what + " in " + table.name(),
                workersToo
                        ? "Each such lookup reads the whole table, for the workers as for Weir's searches and actions."
                        : "Weir has to scan the table for such a search, in paced steps.",
                table,
                build(transaction, IndexAdvice.forSearch(table.mapped(), field)));
    }

    private static boolean seeks(Table table, Field field) {
        String column = table.mapped().definition(field).name();
        if (field != Field.FILE_NAME) {
            return table.indexes()
                    .everyLeafHas(index -> index.method().matches("btree|hash")
                            && index.columns().getFirst().equals(column)
                            && (index.condition() == null || index.condition().matches("\\(\\S+ IS NOT NULL\\)")));
        }
        String name = "\\(?\"?" + Pattern.quote(column.replace("\"", "\"\"")) + "\"?(\\)::text)?";
        Pattern anyCase = Pattern.compile("\\(lower\\(" + name + "\\)|" + name + " \\S*_trgm_ops");
        return table.indexes()
                .everyLeafHas(index -> index.condition() == null
                        && anyCase.matcher(index.definition()).find());
    }

    private Table look(Transaction transaction, MappedTable table) {
        Tables parts = tables.within(table.relation().oid());
        Shape shape = Rows.of(
                        transaction
                                .query(SHAPE)
                                .bindArray("tables", Long.class, parts.oids())
                                .bind(
                                        "state",
                                        queue.jobs().definition(Field.STATE).name()),
                        Shape.class)
                .getFirst();
        return new Table(
                table, Indexes.of(transaction, table), shape, parts.stored().sum(Heap::rows));
    }

    private static Mend build(Transaction transaction, IndexAdvice advice) {
        return new Mend(CARRY_ON, advice.statements(transaction));
    }

    private static Finding missing(Severity severity, String title, String effect, Table table, Mend mend) {
        List<Evidence> evidence = new ArrayList<>(List.of(
                Evidence.count("Rows, estimated", table.rows()),
                Evidence.bytes("Size", table.shape().bytes())));
        if (table.indexes().leaves().size() > 1) {
            evidence.add(Evidence.count("Partitions", table.indexes().leaves().size()));
        }
        return new Finding(severity, title, effect, evidence, mend);
    }
}
