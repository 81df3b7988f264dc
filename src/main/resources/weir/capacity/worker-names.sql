-- The worker names on the last jobs that ended by a time.
SELECT worker, done, count(*) AS jobs
FROM (
    SELECT {{worker}}::text AS worker, {{done}} AS done
    FROM {{jobs}}
    WHERE {{rows}} AND {{enqueued_at}} BETWEEN to_timestamp(:from) AND to_timestamp(:to)
      AND ({{finished_at}} BETWEEN to_timestamp(:since) AND to_timestamp(:to)) IS NOT FALSE
    ORDER BY {{enqueued_at}} DESC
    LIMIT :jobs
) latest
WHERE worker IS NOT NULL
GROUP BY 1, 2
