-- The states of the jobs that the newest outbox rows belong to. A job is waiting on the outbox if none of its rows
-- there is published. The caller knows that an index finds each job.
WITH recent AS (
    SELECT {{job}} AS job, bool_and({{published}} IS NULL) AS unpublished
    FROM (SELECT * FROM {{outbox}} t WHERE {{tail}} ORDER BY t.ctid DESC LIMIT :limit) t
    GROUP BY 1
)
SELECT job.state, recent.unpublished, count(*) AS jobs
FROM recent, LATERAL (SELECT j.{{state}}::text AS state FROM {{jobs}} j WHERE j.{{key}} = recent.job LIMIT 1) job
WHERE job.state IS NOT NULL
GROUP BY 1, 2
