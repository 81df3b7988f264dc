-- Tables and all their partitions. pg_partition_tree and pg_relation_size would wait behind a migration's lock.
WITH RECURSIVE tree AS (
    SELECT root::oid AS root, root::oid AS oid, place FROM unnest(:roots) WITH ORDINALITY AS given (root, place)
    UNION ALL
    SELECT tree.root, i.inhrelid, tree.place FROM tree JOIN pg_inherits i ON i.inhparent = tree.oid
)
SELECT c.oid::bigint AS oid,
       tree.root::bigint AS root,
       format('%s.%I', r.relnamespace::regnamespace, r.relname) AS root_name,
       format('%s.%I', c.relnamespace::regnamespace, c.relname) AS name,
       c.relkind = 'r' AS stored,
       c.relpersistence = 'u' AS unlogged,
       -- The running count can be reset, or take a load twice. It is better only once ANALYZE's is out of date.
       CASE WHEN pg_stat_get_mod_since_analyze(c.oid) > c.reltuples THEN pg_stat_get_live_tuples(c.oid)
            ELSE c.reltuples::bigint END AS rows,
       pg_stat_get_dead_tuples(c.oid) AS dead_rows,
       NOT seen.counted AND pg_stat_get_live_tuples(c.oid) < c.reltuples / 2 AS counters_lost,
       coalesce(own.enabled::boolean, true) AS autovacuum,
       least(coalesce(own.threshold, current_setting('autovacuum_vacuum_threshold'))::float8
                 + coalesce(own.scale, current_setting('autovacuum_vacuum_scale_factor'))::float8
                     * greatest(c.reltuples, 0),
             -- PostgreSQL 18 added this ceiling.
             nullif(coalesce(own.ceiling, current_setting('autovacuum_vacuum_max_threshold', true))::float8, -1)
       )::bigint AS vacuum_at,
       extract(epoch FROM now() - vacuumed.at)::float8 AS vacuumed_seconds,
       c.oid IN (SELECT relid FROM pg_stat_progress_vacuum WHERE datname = current_database()) AS being_vacuumed,
       CASE WHEN c.relkind = 'r'
            THEN greatest(age(c.relfrozenxid), age(toast.relfrozenxid), mxid_age(c.relminmxid))
            ELSE 0 END AS id_age
FROM tree
JOIN pg_class c ON c.oid = tree.oid
JOIN pg_class r ON r.oid = tree.root
LEFT JOIN pg_class toast ON toast.oid = c.reltoastrelid
CROSS JOIN LATERAL (SELECT greatest(pg_stat_get_last_vacuum_time(c.oid),
                                    pg_stat_get_last_autovacuum_time(c.oid)) AS at) AS vacuumed
CROSS JOIN LATERAL (SELECT coalesce(vacuumed.at, pg_stat_get_last_analyze_time(c.oid),
                                    pg_stat_get_last_autoanalyze_time(c.oid)) IS NOT NULL AS counted) AS seen
CROSS JOIN LATERAL (SELECT max(option_value) FILTER (WHERE option_name = 'autovacuum_enabled') AS enabled,
                           max(option_value) FILTER (WHERE option_name = 'autovacuum_vacuum_threshold') AS threshold,
                           max(option_value) FILTER (WHERE option_name = 'autovacuum_vacuum_scale_factor') AS scale,
                           max(option_value) FILTER (WHERE option_name = 'autovacuum_vacuum_max_threshold') AS ceiling
                    FROM pg_options_to_table(c.reloptions)) AS own
ORDER BY tree.place, c.oid
