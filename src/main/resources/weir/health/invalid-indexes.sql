SELECT format('%s.%I', c.relnamespace::regnamespace, c.relname) AS name,
       format('%s.%I', t.relnamespace::regnamespace, t.relname) AS "table",
       c.relkind = 'I' AS partitioned,
       c.relname ~ '_cc(new|old)[0-9]*$' AS leftover,
       i.indisunique AS "unique",
       i.indisready AS updated,
       -- The progress view hides from other roles which table is being built on. The builder's lock does not.
       EXISTS (SELECT FROM pg_stat_progress_create_index build
               JOIN pg_locks l ON l.pid = build.pid AND l.relation = i.indrelid
               WHERE build.datname = current_database()) AS building
FROM pg_index i
JOIN pg_class c ON c.oid = i.indexrelid
JOIN pg_class t ON t.oid = i.indrelid
WHERE NOT i.indisvalid AND i.indrelid::bigint = ANY (:tables)
ORDER BY 1
