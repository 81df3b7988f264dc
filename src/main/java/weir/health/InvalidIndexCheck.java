package weir.health;

import java.util.List;
import weir.db.Transaction;
import weir.sql.Sql;

/** Finds what failed or unfinished index builds left behind. */
record InvalidIndexCheck(PartitionGroup tables) {
    private static final String SQL =
            Sql.load(InvalidIndexCheck.class, "invalid-indexes").text();

    /**
     * An index that queries cannot use.
     *
     * @param partitioned it is a partitioned table's, and some partition has none attached
     * @param leftover it is the spare copy from a failed REINDEX CONCURRENTLY
     * @param building some session is building an index, perhaps this one
     */
    public record Invalid(
            String name,
            String table,
            boolean partitioned,
            boolean leftover,
            boolean unique,
            boolean updated,
            boolean building) {}

    CheckOutcome run(Transaction transaction) {
        List<Long> oids = tables.oids();
        List<Invalid> invalid =
                RecordMapper.of(transaction.query(SQL).bindArray("tables", Long.class, oids), Invalid.class);
        return CheckOutcome.of(
                        invalid.stream()
                                .filter(index -> !index.building())
                                .map(InvalidIndexCheck::finding)
                                .toList(),
                        "Every index of the queue is valid.")
                .butCannotSee(invalid.stream()
                        .filter(Invalid::building)
                        .findFirst()
                        .map(index -> index.name() + " is not valid yet, and an index build is under way.")
                        .orElse(null));
    }

    private static HealthFinding finding(Invalid index) {
        return new HealthFinding(
                index.partitioned() ? Severity.NOTICE : Severity.WARNING,
                "The index " + index.name() + " is invalid",
                index.partitioned()
                        ? "Some partition has no index attached to it, and is read without one."
                        : "Its build failed or was cancelled. No query can use it"
                                + (index.updated() ? ", yet every write still pays for it." : "."),
                List.of(
                        HealthEvidence.text("Table", index.table()),
                        HealthEvidence.text("Updated by writes", index.updated() ? "yes" : "no")),
                mend(index));
    }

    private static Remedy mend(Invalid index) {
        if (index.partitioned()) {
            return new Remedy("Build the same index on each partition that lacks it, and attach each with ALTER INDEX "
                    + index.name() + " ATTACH PARTITION. It turns valid with the last one.");
        }
        return index.leftover()
                ? new Remedy(
                        "It is a spare copy from a rebuild that failed. Workers carry on meanwhile.",
                        "DROP INDEX CONCURRENTLY " + index.name() + ";")
                : new Remedy(
                        (index.unique() ? "It is unique, so first remove any duplicates that stopped it. " : "")
                                + "Workers carry on meanwhile. Drop it instead if it is not wanted.",
                        "REINDEX INDEX CONCURRENTLY " + index.name() + ";");
    }
}
