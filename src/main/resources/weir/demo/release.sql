UPDATE parse_jobs
SET state = :state, last_error = coalesce(:error, last_error), lease_expires = NULL,
    finished_at = CASE WHEN :state = 'failed' THEN clock_timestamp() END {{back_off}}
WHERE id = :job AND attempt = :attempt AND state = 'running'
