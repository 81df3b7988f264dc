-- Too few finished jobs may miss a worker, so they count none.
SELECT CASE WHEN count(worker) >= :jobs / 2 THEN count(DISTINCT worker) ELSE 0 END
FROM (
    SELECT {{worker}}::text AS worker
    FROM {{jobs}}
    WHERE {{done}} AND {{enqueued_at}} BETWEEN to_timestamp(:from) AND to_timestamp(:to)
    ORDER BY {{enqueued_at}} DESC
    LIMIT :jobs
) latest
