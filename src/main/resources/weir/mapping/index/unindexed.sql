-- The table, last, and before it each of its partitions that has no valid index of that definition.
WITH RECURSIVE tree AS (
    SELECT CAST(:table AS oid) AS oid, 0 AS depth
    UNION ALL
    SELECT i.inhrelid, tree.depth + 1 FROM tree JOIN pg_inherits i ON i.inhparent = tree.oid
), spelling AS (
    -- What PostgreSQL adds to a definition, or drops from it, when it prints one.
    SELECT 'USING btree|::text|[()" ]' AS noise
)
SELECT format('%s.%I', c.relnamespace::regnamespace, c.relname) AS name,
       c.relkind = 'p' AS partitioned
FROM tree
JOIN pg_class c ON c.oid = tree.oid
CROSS JOIN spelling
WHERE tree.depth = 0
   OR c.relkind = 'r' AND NOT EXISTS (
          SELECT FROM pg_index i
          WHERE i.indrelid = c.oid AND i.indisvalid AND NOT i.indisunique
            AND regexp_replace(substring(pg_get_indexdef(i.indexrelid) FROM ' (USING .*)'), noise, '', 'g')
                    = regexp_replace(:definition, noise, '', 'g'))
ORDER BY tree.depth DESC, c.oid
