-- The job is done only if every page is. If a page was queued again meanwhile, so is the job.
WITH outcome AS (
    SELECT CASE WHEN bool_or(state = 'failed') THEN 'partial'
                WHEN bool_or(state IN ('queued', 'running')) THEN 'queued'
                WHEN bool_or(state = 'cancelled') THEN 'partial'
                ELSE 'done' END AS state,
           coalesce(min(last_error) FILTER (WHERE state = 'failed'),
                    'Page ' || min(page_no) FILTER (WHERE state = 'cancelled') || ' was cancelled') AS error
    FROM parse_pages
    WHERE job_id = :job
)
UPDATE parse_jobs
SET state = outcome.state, last_error = outcome.error, lease_expires = NULL,
    finished_at = CASE WHEN outcome.state = 'done' THEN clock_timestamp() END
FROM outcome
WHERE id = :job
