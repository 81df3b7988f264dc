package weir.jobs.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import weir.db.Batch;
import weir.db.catalog.Catalog;
import weir.db.catalog.Index;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.scan.Condition;
import weir.scan.PacedReader;
import weir.scan.PlannerEstimate;
import weir.scan.StepSize;
import weir.sql.Sql;

/** What a search knows of its lookups before it runs them. Asking about all at once saves two round trips for each. */
final class LookupForecast {
    private static final Sql FINDS = Sql.load(LookupForecast.class, "lookup-finds");

    private final PacedReader reader;
    private final MappedQueue queue;
    private final StepSize limits;
    private final Map<SearchLookup, Supplier<PlannerEstimate>> estimates = new HashMap<>();
    private final Map<MappedTable, Supplier<Map<Long, List<Index>>>> indexes = new HashMap<>();
    private final Set<SearchLookup> fruitless = new HashSet<>();

    LookupForecast(PacedReader reader, MappedQueue queue, StepSize limits) {
        this.reader = reader;
        this.queue = queue;
        this.limits = limits;
    }

    /** Has the lookups planned, and tries the cheap ones in their order until one finds a job. */
    void readAhead(List<SearchLookup> lookups) {
        Batch batch = new Batch();
        for (SearchLookup lookup : lookups) {
            estimates.put(lookup, PlannerEstimate.of(batch, queue, lookup.where()));
            indexes.computeIfAbsent(lookup.table(), table -> Catalog.indexesByPartition(batch, table.relation()));
        }
        reader.run(batch);
        List<SearchLookup> cheap = lookups.stream().filter(this::isCheap).toList();
        if (cheap.size() < 2) {
            return;
        }
        // The last is left out: if it is reached, it has to be run in any case.
        List<Condition> tests = new ArrayList<>();
        for (SearchLookup lookup : cheap.subList(0, cheap.size() - 1)) {
            Sql test = FINDS.with(queue.fragments())
                    .with("place", String.valueOf(tests.size()))
                    .with("where", lookup.where());
            tests.add(new Condition(test.text(), test.values()));
        }
        Condition all = tests.stream()
                .reduce((one, other) -> one.join(" UNION ALL ", other))
                .orElseThrow();
        Integer first = reader.readIfQuick(transaction -> transaction
                .query(all.sql() + " LIMIT 1")
                .bindMap(all.values())
                .mapTo(Integer.class)
                .findOne()
                .orElse(tests.size()));
        fruitless.addAll(cheap.subList(0, first == null ? 0 : first));
    }

    boolean isCheap(SearchLookup lookup) {
        Supplier<PlannerEstimate> known = estimates.get(lookup);
        PlannerEstimate estimate = known != null
                ? known.get()
                : reader.readIfQuick(transaction -> PlannerEstimate.of(transaction, queue, lookup.where()));
        // The planner prices a key as a probe of every partition, though only one is read.
        return estimate != null
                && (lookup.match().equals(SearchResult.Match.JOB_ID)
                        ? estimate.isWorthTrying(limits)
                        : estimate.isCheap(limits));
    }

    boolean findsNothing(SearchLookup lookup) {
        return fruitless.contains(lookup);
    }

    /** False only if the indexes have been read, and none starts with that field. */
    boolean mayLeadAnIndex(Field field) {
        MappedTable table = queue.tableOf(field);
        Supplier<Map<Long, List<Index>>> known = indexes.get(table);
        return known == null || new Indexes(table, known.get()).leadWith(field);
    }
}
