-- The statistics functions are called directly: planning the pg_stat views costs more than the rest of this.
{{tree}}
SELECT date_part('epoch', now()) AS now,
       pg_current_snapshot()::text AS snapshot,
       current_setting('server_version_num')::int AS version,
       pg_is_in_recovery() AS standby,
       current_setting('track_counts')::boolean AS counting,
       concat(count(*), ' ', sum(pg_relation_filenode(oid)::bigint)) AS storage,
       (SELECT sum(hashtext(concat(attrelid, ' ', attname, ' ', atttypid,
                                   ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = atttypid ORDER BY 1))))
        FROM pg_attribute
        WHERE attrelid = ANY (CAST(:read AS oid[])) AND attnum > 0) AS columns,
       sum(pg_stat_get_tuples_inserted(oid)) AS inserted,
       sum(pg_stat_get_tuples_updated(oid)) AS updated,
       sum(pg_stat_get_tuples_deleted(oid)) AS deleted,
       sum(pg_stat_get_live_tuples(oid)) AS live,
       sum(pg_stat_get_vacuum_count(oid) + pg_stat_get_autovacuum_count(oid)
           + pg_stat_get_analyze_count(oid) + pg_stat_get_autoanalyze_count(oid)) AS estimates
FROM tree
-- Reads nothing, but finds out about a lock or a lost right even in a poll that has no budget to count.
WHERE NOT EXISTS (SELECT FROM {{jobs}} WHERE false)
