package weir.health;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import weir.db.Transaction;
import weir.db.catalog.Catalog;
import weir.db.catalog.Index;

/** Finds what failed or unfinished index builds left behind. */
record InvalidIndexCheck(PartitionGroup tables) {
    /** The name of the spare copy that a failed REINDEX CONCURRENTLY leaves. */
    private static final Pattern LEFTOVER = Pattern.compile("_cc(new|old)[0-9]*$");

    CheckOutcome run(Transaction transaction) {
        // An index is also invalid while it is built, and a build may start or end between two statements.
        Set<Long> building = new HashSet<>(tablesWithBuilds(transaction));
        Map<Long, List<Index>> invalid = Catalog.invalidIndexes(transaction, tables.oids());
        building.addAll(tablesWithBuilds(transaction));

        Map<String, HealthFinding> findings = new TreeMap<>();
        Set<String> unfinished = new TreeSet<>();
        for (TableStatistics table : tables.parts()) {
            for (Index index : invalid.getOrDefault(table.oid(), List.of())) {
                if (building.contains(table.oid())) {
                    unfinished.add(index.fullName());
                } else {
                    findings.put(index.fullName(), finding(index, table.name()));
                }
            }
        }
        return CheckOutcome.of(List.copyOf(findings.values()), "Every index of the queue is valid.")
                .butCannotSee(unfinished.stream()
                        .findFirst()
                        .map(name -> name + " is not valid yet, and an index build is under way.")
                        .orElse(null));
    }

    private List<Long> tablesWithBuilds(Transaction transaction) {
        return tables.query(transaction, "index-builds").mapTo(Long.class).list();
    }

    private static HealthFinding finding(Index index, String table) {
        String unusable = "Its build failed or was cancelled. No query can use it"
                + (index.ready() ? ", yet every write still pays for it." : ".");
        return new HealthFinding(
                index.partitioned() ? Severity.NOTICE : Severity.WARNING,
                "The index " + index.fullName() + " is invalid",
                index.partitioned() ? "Some partition has no index attached to it, and is read without one." : unusable,
                List.of(
                        HealthEvidence.text("Table", table),
                        HealthEvidence.text("Updated by writes", index.ready() ? "yes" : "no")),
                remedy(index));
    }

    private static Remedy remedy(Index index) {
        if (index.partitioned()) {
            return new Remedy("Build the same index on each partition that lacks it, and attach each with ALTER INDEX "
                    + index.fullName() + " ATTACH PARTITION. It turns valid with the last one.");
        }
        return LEFTOVER.matcher(index.name()).find()
                ? new Remedy(
                        "It is a spare copy from a rebuild that failed. Workers carry on meanwhile.",
                        "DROP INDEX CONCURRENTLY " + index.fullName() + ";")
                : new Remedy(
                        (index.unique() ? "It is unique, so first remove any duplicates that stopped it. " : "")
                                + "Workers carry on meanwhile. Drop it instead if it is not wanted.",
                        "REINDEX INDEX CONCURRENTLY " + index.fullName() + ";");
    }
}
