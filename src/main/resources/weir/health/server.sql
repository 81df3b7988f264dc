SELECT now() AS at,
       current_setting('server_version_num')::int / 10000 AS major_version,
       pg_is_in_recovery() AS standby,
       quote_ident(current_user) AS role,
       pg_has_role('pg_read_all_stats', 'USAGE') AS sees_sessions,
       current_setting('autovacuum')::boolean AS autovacuum,
       current_setting('track_counts')::boolean AS track_counts,
       extract(epoch FROM current_setting('autovacuum_naptime')::interval)::float8 AS naptime_seconds,
       current_setting('autovacuum_freeze_max_age')::bigint AS freeze_max_age,
       oldest.datname AS oldest_database,
       coalesce(oldest.age, 0) AS oldest_database_age,
       (SELECT min(rolname::text) FROM pg_roles WHERE rolname::text = ANY (:admin_roles)) AS admin_role,
       coalesce(current_setting('allow_alter_system', true)::boolean, true) AS allows_alter_system
FROM (SELECT) AS server
-- The ids are the whole server's, so a forgotten database stops the queue's too.
LEFT JOIN (SELECT datname, greatest(age(datfrozenxid), mxid_age(datminmxid)) AS age
           FROM pg_database
           WHERE datallowconn
           ORDER BY 2 DESC
           LIMIT 1) AS oldest ON true
