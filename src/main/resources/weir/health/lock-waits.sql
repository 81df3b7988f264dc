-- Every session that waits for a lock, since the way to a blocker can lead through other tables.
WITH locks AS MATERIALIZED (
    SELECT l.*, l.relation::bigint = ANY (:tables) AND d.datname = current_database() AS on_queue
    FROM pg_locks l
    LEFT JOIN pg_database d ON d.oid = l.database
)
SELECT w.pid,
       -- A concurrent index build waits for virtual ids, and keeps no worker waiting meanwhile.
       w.locktype != 'virtualxid' AND s.application_name IS DISTINCT FROM 'weir'
           AND w.pid IN (SELECT pid FROM locks WHERE on_queue AND pid IS NOT NULL) AS on_queue,
       coalesce(w.on_queue, false) AND w.locktype = 'relation'
           AND w.mode IN ('ShareLock', 'ShareRowExclusiveLock', 'ExclusiveLock', 'AccessExclusiveLock') AS bars_writes,
       -- PostgreSQL 13 has no waitstart.
       extract(epoch FROM clock_timestamp()
           - coalesce((to_jsonb(w) ->> 'waitstart')::timestamptz, s.query_start))::float8 AS seconds,
       pg_blocking_pids(w.pid) AS blockers
FROM locks w
JOIN pg_stat_activity s ON s.pid = w.pid
WHERE NOT w.granted
-- Each call of pg_blocking_pids briefly stops the lock manager, so a pile-up is read only from its front.
ORDER BY seconds DESC
LIMIT 500
