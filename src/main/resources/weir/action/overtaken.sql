-- The waiting jobs that workers will come to only after a revived one.
SELECT count(*) FROM {{jobs}} WHERE {{in_backlog}} AND {{enqueued_at}} > :oldest
