-- Those of the jobs that have an unpublished outbox row. Grouping reads each side once, where a join would trust
-- the planner's guess that few rows are unpublished; a bulk action adds them by the thousand.
SELECT max(key)
FROM (SELECT CAST(key AS {{job_type}}) AS job, key FROM unnest(CAST(:keys AS text[])) AS key
      UNION ALL
      SELECT {{job}}, NULL FROM {{outbox}} WHERE {{published_at}} IS NULL) both_sides
GROUP BY job
HAVING count(key) > 0 AND count(key) < count(*)
