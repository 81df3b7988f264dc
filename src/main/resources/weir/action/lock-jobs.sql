-- Locks the jobs that no one else holds, without waiting. A job with no row here is gone; one with no held_version
-- is locked. The locking read returns the newest version of a row, which may be newer than the plain read's.
-- The mapping's skips are tested again, since they may depend on other rows or on the time.
WITH held AS MATERIALIZED (
    SELECT {{job}} AS job, {{version}} AS version,
           {{first_skip}} AS skip
    FROM {{table}} WHERE {{wanted}} FOR UPDATE SKIP LOCKED
)
SELECT job::text AS job,
       max(version::text::bigint) FILTER (WHERE is_held) AS held_version,
       max(version::text::bigint) FILTER (WHERE NOT is_held) AS read_version,
       count(skip) > 0 AS barred,
       (SELECT pg_current_xact_id()::text::bigint) AS transaction
FROM (SELECT job, version, skip, true AS is_held FROM held
      UNION ALL
      SELECT {{job}}, {{version}}, NULL, false FROM {{table}} WHERE {{wanted}}) both_reads
GROUP BY both_reads.job
