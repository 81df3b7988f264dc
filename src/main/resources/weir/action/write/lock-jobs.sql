-- Locks the jobs that no one else holds, without waiting. A job with no row here is gone; one with no held_version
-- is locked. The locking read returns the newest version of a row, which may be newer than the plain read's.
-- The mapping's skips are tested again, since they may depend on other rows or on the time.
-- There is always a row that says which server this is, and the id under which it will remember the commit.
WITH held AS MATERIALIZED (
    SELECT {{job}} AS job, {{version}} AS version,
           {{first_skip}} AS skip
    FROM {{table}} WHERE {{wanted}} FOR UPDATE SKIP LOCKED
), server AS MATERIALIZED (
    {{this_server}}
)
SELECT * FROM server LEFT JOIN (
    SELECT job::text AS job,
           max(version::text::bigint) FILTER (WHERE is_held) AS held_version,
           max(version::text::bigint) FILTER (WHERE NOT is_held) AS read_version,
           count(skip) > 0 AS barred,
           max(file) AS file
    FROM (SELECT job, version, skip, NULL AS file, true AS is_held FROM held
          UNION ALL
          SELECT {{job}}, {{version}}, NULL, left({{file_name}}::text, 500), false
          FROM {{table}} {{document_join}} WHERE {{wanted}}) both_reads
    GROUP BY both_reads.job
) jobs ON true
