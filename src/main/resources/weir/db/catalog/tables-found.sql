-- For tables.sql: the tables and views with one of :names, and the tables with all of :columns.
(c.relkind IN ('r', 'p') OR c.relkind = 'v' AND lower(c.relname) = ANY (:names))
AND c.oid IN (SELECT oid FROM pg_class WHERE lower(relname) = ANY (:names)
              UNION ALL
              SELECT attrelid FROM pg_attribute
              WHERE cardinality(:columns) > 0 AND lower(attname) = ANY (:columns) AND NOT attisdropped
                AND NOT EXISTS (SELECT FROM pg_inherits WHERE inhrelid = attrelid)
              GROUP BY attrelid HAVING count(*) = cardinality(:columns))
ORDER BY n.nspname, c.relname
