-- Counts the worker names on the last jobs that finished by a time. Gives 0 if the jobs are too few to show every worker.
SELECT CASE WHEN count(worker) >= :jobs / 2 THEN count(DISTINCT worker) ELSE 0 END
FROM (
    SELECT {{worker}}::text AS worker
    FROM {{jobs}}
    WHERE {{done}} AND {{enqueued_at}} BETWEEN to_timestamp(:from) AND to_timestamp(:to)
      AND ({{finished_at}} > to_timestamp(:to)) IS NOT TRUE
    ORDER BY {{enqueued_at}} DESC
    LIMIT :jobs
) latest
