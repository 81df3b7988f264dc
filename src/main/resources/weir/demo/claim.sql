-- A job whose lease expired is claimed alone, so that if it kills its worker again, no other job is lost with it.
WITH expired AS (
    SELECT id FROM parse_jobs
    WHERE state = 'running' AND lease_expires < now() - make_interval(secs => :grace) {{claimable}}
    ORDER BY enqueued_at
    LIMIT 1
    FOR UPDATE SKIP LOCKED
), waiting AS (
    SELECT id FROM parse_jobs
    WHERE state = 'queued' AND NOT EXISTS (SELECT FROM expired) {{claimable}}
    ORDER BY {{urgent_first}} enqueued_at
    LIMIT :batch
    FOR UPDATE SKIP LOCKED
), claimed AS (
    UPDATE parse_jobs
    SET state = 'running', attempt = attempt + 1, worker = :worker, started_at = clock_timestamp(),
        finished_at = NULL, lease_expires = now() + make_interval(secs => :lease)
    WHERE id = ANY (ARRAY(SELECT id FROM expired UNION ALL SELECT id FROM waiting))
    RETURNING id, attempt, enqueued_at
)
SELECT id, attempt, EXISTS (SELECT FROM expired) AS reclaimed, pages, untried
FROM claimed, LATERAL (
    SELECT coalesce(array_agg(page_no ORDER BY page_no), '{}') AS pages,
           coalesce(array_agg(page_no) FILTER (WHERE page.attempt = 0), '{}') AS untried
    FROM parse_pages page
    WHERE job_id = claimed.id AND state IN ('queued', 'running')
) unfinished
ORDER BY enqueued_at
