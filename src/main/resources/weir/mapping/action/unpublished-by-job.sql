-- Those of the jobs that have an unpublished outbox row. OFFSET keeps the planner to the index on the job.
SELECT wanted.key
FROM unnest(CAST(:keys AS text[])) AS wanted (key)
WHERE EXISTS (SELECT FROM (SELECT {{published_at}} AS published_at FROM {{outbox}}
                           WHERE {{job}} = CAST(wanted.key AS {{job_type}}) OFFSET 0) its_rows
              WHERE its_rows.published_at IS NULL)
