UPDATE parse_jobs job
SET lease_expires = now() + make_interval(secs => :lease)
FROM unnest(:jobs, :attempts) AS claim (job, attempt)
WHERE job.id = claim.job AND job.attempt = claim.attempt AND job.state = 'running'
