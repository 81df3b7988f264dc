-- Materialized, so that the planner chooses its index by the condition alone.
WITH found AS MATERIALIZED (
    SELECT {{key}} AS key, {{listed_by}} AS listed_by FROM {{jobs}} {{document_join}} WHERE {{where}}
)
SELECT key::text FROM found ORDER BY listed_by, found.key LIMIT :limit
