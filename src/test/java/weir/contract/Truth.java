package weir.contract;

import java.util.Map;
import java.util.stream.Collectors;
import weir.action.Operator;
import weir.testing.TestDatabase;

/** A queue as its owner would query it: its rows as {@code t}, and the SQL for a row's key and state. */
record Truth(String table, String key, String state) {
    static final Truth PG_BOSS = new Truth("pgboss.job t", "name || '/' || id", """
            CASE WHEN state < 'active' THEN CASE WHEN start_after > now() THEN 'scheduled' ELSE 'queued' END
                 WHEN state = 'active' THEN 'running' WHEN state = 'completed' THEN 'done' ELSE state::text END""");
    static final Truth GRAPHILE = new Truth("graphile_worker._private_jobs t", "id", """
            CASE WHEN locked_at IS NOT NULL THEN 'running' WHEN attempts >= max_attempts THEN 'failed'
                 WHEN run_at > now() THEN 'scheduled' ELSE 'queued' END""");
    static final Truth DB_SCHEDULER = new Truth(
            "scheduled_tasks t",
            "task_name || '/' || task_instance",
            "CASE WHEN picked THEN 'running' WHEN execution_time > now() THEN 'scheduled' ELSE 'queued' END");

    Map<String, String> states(TestDatabase database) {
        return database.rows("SELECT (" + key + ")::text AS key, (" + state + ")::text AS state FROM " + table).stream()
                .collect(Collectors.toMap(row -> (String) row.get("key"), row -> (String) row.get("state")));
    }

    /** Every value of every row, but for those that any write moves on. */
    String contents(TestDatabase database) {
        return Operator.text(
                database, "SELECT (to_jsonb(t) - 'updated_at' - 'version')::text FROM " + table + " ORDER BY 1");
    }

    String keyWhere(TestDatabase database, String condition) {
        return Operator.text(database, "SELECT " + key + " FROM " + table + " WHERE " + condition + " LIMIT 1");
    }
}
