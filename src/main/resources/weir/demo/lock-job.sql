SELECT id FROM parse_jobs WHERE id = :job AND attempt = :attempt AND state = 'running' FOR NO KEY UPDATE
