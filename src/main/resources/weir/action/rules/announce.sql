-- Where workers hear of a job only through the outbox, a job that waits again needs a new row there.
INSERT INTO {{outbox}} ({{job}}, {{created_at}})
SELECT job, {{now}}
FROM unnest(CAST(:keys AS {{job_type}}[])) AS job
