package weir.mapping.index;

import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import weir.db.Batch;
import weir.db.Transaction;
import weir.sql.Sql;
import weir.store.JsonFiles;

/** Asks the planner about a query without running it. */
final class QueryPlans {
    private QueryPlans() {}

    /** The top node of the query's plan, made with one of the planner's settings changed. */
    static JsonNode of(
            Transaction transaction, String setting, String value, String query, Map<String, Object> parameters) {
        Batch batch = new Batch().command("SET LOCAL " + setting + " = " + value);
        Batch.Result<String> plan = batch.query(
                Sql.load(QueryPlans.class, "plan").with("query", query).bind(parameters), row -> row.getString(1));
        transaction.run(batch.command("SET LOCAL " + setting + " TO DEFAULT"));
        return JsonFiles.MAPPER.readTree(plan.rows().getFirst()).at("/0/Plan");
    }

    /** The node and all that are under it. */
    static Stream<JsonNode> nodes(JsonNode node) {
        return Stream.concat(Stream.of(node), node.path("Plans").valueStream().flatMap(QueryPlans::nodes));
    }
}
