-- Materialized, since the planner could otherwise make the call before it has tested the row.
WITH unmoved AS MATERIALIZED (
    SELECT {{alias}}.*
    FROM {{target}}, {{previewed}}
    WHERE {{guard}}
    FOR UPDATE OF {{alias}} SKIP LOCKED
)
SELECT count(*) FROM (SELECT {{call}} FROM unmoved {{alias}}{{placements}}) called
