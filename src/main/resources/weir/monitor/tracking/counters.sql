-- The statistics functions are called directly: planning the pg_stat views costs more than all the rest of a probe.
{{tree}}
SELECT sum(pg_stat_get_tuples_inserted(oid)) AS inserted,
       sum(pg_stat_get_tuples_updated(oid)) AS updated,
       sum(pg_stat_get_tuples_deleted(oid)) AS deleted,
       sum(pg_stat_get_live_tuples(oid)) AS live,
       sum(pg_stat_get_vacuum_count(oid) + pg_stat_get_autovacuum_count(oid)
           + pg_stat_get_analyze_count(oid) + pg_stat_get_autoanalyze_count(oid)) AS estimates
FROM tree
WHERE current_setting('track_counts')::boolean AND NOT pg_is_in_recovery()
GROUP BY root
ORDER BY root
