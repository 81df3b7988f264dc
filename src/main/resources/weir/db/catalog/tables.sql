-- Tables by name, or by the columns that they have: one row for each column.
SELECT c.oid::bigint AS oid,
       n.nspname AS schema,
       c.relname AS name,
       c.relkind = 'v' AS view,
       has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') AS readable,
       CASE WHEN NOT row_security_active(c.oid) THEN 'OFF'
            WHEN EXISTS (SELECT FROM pg_policy p
                         WHERE p.polrelid = c.oid AND p.polpermissive AND p.polcmd IN ('r', '*')
                           AND {{admits_role}}) THEN 'FILTERS'
            ELSE 'HIDES_ALL' END AS row_security,
       a.attname AS column_name,
       format_type(a.atttypid, -1) AS type,
       ARRAY(SELECT e.enumlabel::text FROM pg_enum e WHERE e.enumtypid = a.atttypid ORDER BY e.enumsortorder) AS labels,
       (SELECT coalesce(string_agg(pg_get_constraintdef(k.oid), ' '), '')
        FROM pg_constraint k
        WHERE k.conrelid = c.oid AND k.contype = 'c' AND k.conkey = ARRAY[a.attnum]) AS checks
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
WHERE (c.relkind IN ('r', 'p') OR c.relkind = 'v' AND lower(c.relname) = ANY (:names)) AND c.relpersistence != 't'
  AND n.nspname NOT IN ('pg_catalog', 'information_schema')
  AND c.oid IN (SELECT oid FROM pg_class WHERE lower(relname) = ANY (:names)
                UNION ALL
                SELECT attrelid FROM pg_attribute
                WHERE cardinality(:columns) > 0 AND lower(attname) = ANY (:columns) AND NOT attisdropped
                  AND NOT EXISTS (SELECT FROM pg_inherits WHERE inhrelid = attrelid)
                GROUP BY attrelid HAVING count(*) = cardinality(:columns))
ORDER BY n.nspname, c.relname, a.attnum
