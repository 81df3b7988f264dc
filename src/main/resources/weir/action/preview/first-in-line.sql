-- The job that workers would take next. The order is that of their own claim, so their index serves it.
SELECT {{priority}}::bigint AS priority, CASE WHEN isfinite({{ready_at}}) THEN {{ready_at}}::timestamptz END AS ready_at
FROM {{jobs}}
WHERE {{due}} AND {{in_line}}
ORDER BY {{order}}
LIMIT 1
