-- Those of the tables on which an index is being built. The progress view hides the table from other roles; the builder's lock does not.
SELECT DISTINCT l.relation::bigint
FROM pg_stat_progress_create_index build
JOIN pg_locks l ON l.pid = build.pid
WHERE build.datname = current_database() AND l.relation::bigint = ANY (:tables)
