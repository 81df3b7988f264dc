-- The waiting jobs that were enqueued within a span of time.
SELECT count(*) FROM {{jobs}} WHERE {{in_backlog}} AND {{enqueued_at}} > :after AND {{enqueued_at}} <= :until
