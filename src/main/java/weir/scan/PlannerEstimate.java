package weir.scan;

import java.util.Map;
import tools.jackson.databind.JsonNode;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.sql.Sql;
import weir.store.JsonFiles;

/** The planner's cost and row count for a query. Only the planner knows what partial and expression indexes serve. */
public record PlannerEstimate(double cost, double rows) {
    /** In the planner's units. Whatever is found gets sorted too. */
    private static final double SORTING_A_ROW = 0.02;

    public static PlannerEstimate of(Transaction transaction, MappedQueue queue, Condition where) {
        String select = Sql.load(PlannerEstimate.class, "estimate")
                .with(queue.fragments())
                .with("where", where.sql())
                .text();
        return of(transaction, select, where.values());
    }

    public static PlannerEstimate of(Transaction transaction, String select, Map<String, Object> values) {
        String json = transaction
                .query("EXPLAIN (FORMAT JSON) " + select)
                .bindMap(values)
                .mapTo(String.class)
                .one();
        JsonNode plan = JsonFiles.MAPPER.readTree(json).path(0).path("Plan");
        return new PlannerEstimate(
                plan.path("Total Cost").asDouble(), plan.path("Plan Rows").asDouble());
    }

    public boolean isCheap(StepSize limits) {
        return cost + rows * SORTING_A_ROW <= limits.cheapCost();
    }
}
