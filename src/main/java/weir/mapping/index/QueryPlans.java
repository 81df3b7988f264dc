package weir.mapping.index;

import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import weir.db.Transaction;
import weir.store.JsonFiles;

/** Asks the planner about a query without running it. */
final class QueryPlans {
    private QueryPlans() {}

    /** The top node of the query's plan, made with one of the planner's settings changed. */
    static JsonNode of(
            Transaction transaction, String setting, String value, String query, Map<String, Object> parameters) {
        transaction.update("SET LOCAL " + setting + " = " + value).execute();
        String json = transaction
                .query("EXPLAIN (COSTS OFF, FORMAT JSON) " + query)
                .bindMap(parameters)
                .mapTo(String.class)
                .one();
        transaction.update("SET LOCAL " + setting + " TO DEFAULT").execute();
        return JsonFiles.MAPPER.readTree(json).at("/0/Plan");
    }

    /** The node and all that are under it. */
    static Stream<JsonNode> nodes(JsonNode node) {
        return Stream.concat(Stream.of(node), node.path("Plans").valueStream().flatMap(QueryPlans::nodes));
    }
}
