-- The job is locked before its page, and a page that someone cancelled meanwhile stays cancelled.
WITH held AS (
    SELECT id FROM parse_jobs WHERE id = :job AND attempt = :attempt AND state = 'running' FOR NO KEY UPDATE
), parsed AS (
    UPDATE parse_pages
    SET state = CASE WHEN CAST(:error AS text) IS NULL THEN 'done' ELSE 'failed' END,
        attempt = attempt + 1, last_error = :error
    WHERE job_id = (SELECT id FROM held) AND page_no = :page AND state IN ('queued', 'running')
)
SELECT EXISTS (SELECT FROM held)
