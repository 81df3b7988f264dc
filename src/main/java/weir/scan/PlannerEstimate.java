package weir.scan;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import weir.db.Batch;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.sql.Sql;
import weir.store.JsonFiles;

/** The planner's cost and row count for a query. Only the planner knows what partial and expression indexes serve. */
public record PlannerEstimate(double cost, double rows, double scanCost) {
    /** In the planner's units. Whatever is found gets sorted too. */
    private static final double SORTING_A_ROW = 0.02;

    private static final int RANDOM_READ_ALLOWANCE = 10;

    public static PlannerEstimate of(Transaction transaction, MappedQueue queue, Condition where) {
        return transaction.run(batch -> of(batch, queue, where));
    }

    public static Supplier<PlannerEstimate> of(Batch batch, MappedQueue queue, Condition where) {
        return of(
                batch,
                Sql.load(PlannerEstimate.class, "estimate")
                        .with(queue.fragments())
                        .with("where", where));
    }

    public static PlannerEstimate of(Transaction transaction, String select, Map<String, Object> values) {
        return transaction.run(batch -> of(batch, Sql.of(select).bind(values)));
    }

    private static Supplier<PlannerEstimate> of(Batch batch, Sql select) {
        List<String> json = batch.query(
                        Sql.of("EXPLAIN (FORMAT JSON) " + select.text()).bind(select.values()), row -> row.getString(1))
                .rows();
        return () -> {
            JsonNode plan = JsonFiles.MAPPER.readTree(json.getFirst()).path(0).path("Plan");
            return new PlannerEstimate(
                    plan.path("Total Cost").asDouble(), plan.path("Plan Rows").asDouble(), scanCost(plan));
        };
    }

    /** The part of the cost that is for reading tables whole, as is best for a nearly empty partition. */
    private static double scanCost(JsonNode node) {
        return node.path("Node Type").asString("").equals("Seq Scan")
                ? node.path("Total Cost").asDouble()
                : node.path("Plans")
                        .valueStream()
                        .mapToDouble(PlannerEstimate::scanCost)
                        .sum();
    }

    public boolean isCheap(StepSize limits) {
        return cost + rows * SORTING_A_ROW <= limits.cheapCost();
    }

    /**
     * For a query that is run once, in place of a pass over the table. The planner prices each row that an index finds
     * as a read from disk, though a queue's unfinished jobs lie together and are in memory.
     */
    public boolean isWorthTrying(StepSize limits) {
        return isCheap(limits)
                || (scanCost <= limits.cheapCost()
                        && rows <= limits.stepEntries()
                        && cost <= RANDOM_READ_ALLOWANCE * limits.cheapCost());
    }
}
