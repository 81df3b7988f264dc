WITH sessions AS MATERIALIZED (
    SELECT * FROM pg_stat_activity
), running AS (
    SELECT backend_xid::text AS id FROM sessions WHERE backend_xid IS NOT NULL
    UNION ALL
    SELECT transaction::text FROM pg_prepared_xacts
)
SELECT CASE WHEN s.pid IN (SELECT pid FROM pg_stat_replication) THEN 'STANDBY'
            WHEN s.usesysid IS NULL THEN 'PROCESS'
            ELSE 'SESSION' END AS kind,
       s.pid,
       coalesce(CASE WHEN s.usesysid IS NULL THEN s.backend_type ELSE s.application_name END, '') AS name,
       s.usename::text AS role,
       s.datname::text AS database,
       CASE WHEN s.client_port = -1 THEN 'local socket' ELSE host(s.client_addr) END AS client,
       s.state,
       -- A statement can hold passwords and customers' data, so only words from this list leave the server.
       regexp_replace(
           upper(substring(s.query FROM '(?i)^\s*((?:alter|create|drop|lock)\s+(?:table|index)|alter|create|drop|lock'
               || '|select|insert|update|delete|merge|with|copy|declare|fetch|truncate|reindex|cluster|vacuum|analyze'
               || '|refresh|call|do|begin|set)\M')),
           '\s+', ' ') AS command,
       own.virtualxid AS transaction,
       extract(epoch FROM now() - s.xact_start)::float8 AS open_seconds,
       -- Vacuum ignores other vacuums, and other databases' snapshots. A transaction that has written counts
       -- wherever it is, since the snapshots of this database's workers reach back to it.
       CASE WHEN s.pid IN (SELECT pid FROM pg_stat_progress_vacuum) OR s.leader_pid != s.pid THEN 0
            WHEN s.datname != current_database() THEN coalesce(age(s.backend_xid), 0)
            ELSE greatest(age(s.backend_xid), age(s.backend_xmin), 0) END AS held_ids,
       coalesce(s.backend_xmin::text IN (SELECT id FROM running)
                    AND s.backend_xmin::text IS DISTINCT FROM s.backend_xid::text, false) AS inherited,
       true AS active
FROM sessions s
LEFT JOIN pg_locks own ON own.pid = s.pid AND own.virtualxid = own.virtualtransaction AND s.usesysid IS NOT NULL
-- Weir's transactions end within two seconds. One that lasts longer is not Weir's, whatever it calls itself.
WHERE s.pid != pg_backend_pid()
  AND (s.application_name IS DISTINCT FROM 'weir' OR s.xact_start < now() - interval '5 seconds')
UNION ALL
SELECT 'PREPARED', NULL, gid, owner, database, NULL, NULL, NULL, NULL,
       extract(epoch FROM now() - prepared), age(transaction), false, false
FROM pg_prepared_xacts
UNION ALL
-- A slot's catalog_xmin keeps only the catalogs' rows, so it does not slow a queue.
SELECT 'SLOT', NULL, slot_name, NULL, NULL, NULL, CASE WHEN active THEN 'in use' ELSE 'not in use' END, NULL, NULL,
       NULL, age(xmin), active AND xmin::text IN (SELECT id FROM running), active
FROM pg_replication_slots
WHERE xmin IS NOT NULL
ORDER BY held_ids DESC
