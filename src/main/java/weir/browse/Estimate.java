package weir.browse;

import tools.jackson.databind.JsonNode;
import weir.connect.JsonFiles;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.MappedQueue;

/** What the planner expects of finding every job that meets a condition. It knows partial and expression indexes. */
record Estimate(double cost, double rows) {
    /** In the planner's units. Whatever is found gets sorted too. */
    private static final double SORTING_A_ROW = 0.02;

    static Estimate of(Transaction transaction, MappedQueue queue, Condition where) {
        String json = transaction
                .query(Sql.load(Estimate.class, "estimate")
                        .with(queue.fragments())
                        .with("where", where.sql())
                        .text())
                .bindMap(where.values())
                .mapTo(String.class)
                .one();
        JsonNode plan = JsonFiles.MAPPER.readTree(json).path(0).path("Plan");
        return new Estimate(
                plan.path("Total Cost").asDouble(), plan.path("Plan Rows").asDouble());
    }

    boolean isCheap(Effort effort) {
        return cost + rows * SORTING_A_ROW <= effort.cheapCost();
    }
}
