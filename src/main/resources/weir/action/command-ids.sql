-- A job that the command does not take has an empty id.
SELECT coalesce(CASE WHEN {{takes}} THEN {{id}}::text END, '')
FROM {{jobs}}
WHERE {{where}}
ORDER BY {{enqueued_at}}, {{key}}
LIMIT :limit
