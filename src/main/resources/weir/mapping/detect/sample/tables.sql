-- The next tables after an oid, with their columns and single-column foreign keys. It locks none of them.
SELECT json_build_object(
    'oid', c.oid::bigint,
    'schema', n.nspname,
    'name', c.relname,
    'readable', has_schema_privilege(n.oid, 'USAGE') AND coalesce(has_table_privilege(c.oid, 'SELECT'), false),
    'columns', ARRAY(
        SELECT json_build_object(
            'name', a.attname,
            'type', CASE WHEN a.atttypid = 'timestamptz'::regtype THEN 'TIME'
                         WHEN a.atttypid = 'timestamp'::regtype THEN 'ZONELESS'
                         WHEN a.atttypid IN ('int2'::regtype, 'int4'::regtype, 'int8'::regtype) THEN 'INTEGER'
                         WHEN a.atttypid IN ('json'::regtype, 'jsonb'::regtype) THEN 'JSON'
                         ELSE (SELECT CASE t.typcategory WHEN 'S' THEN 'TEXT' WHEN 'E' THEN 'TEXT' WHEN 'B' THEN 'BOOLEAN'
                                                         ELSE 'OTHER' END
                               FROM pg_type t WHERE t.oid = a.atttypid) END,
            'required', a.attnotnull,
            'filled', a.atthasdef OR a.attidentity != '')
        FROM pg_attribute a
        WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
        ORDER BY a.attnum),
    'references', ARRAY(
        SELECT json_build_object('column', own.attname, 'table', k.confrelid::bigint, 'key', other.attname)
        FROM pg_constraint k
        JOIN pg_attribute own ON own.attrelid = k.conrelid AND own.attnum = k.conkey[1]
        JOIN pg_attribute other ON other.attrelid = k.confrelid AND other.attnum = k.confkey[1]
        WHERE k.conrelid = c.oid AND k.contype = 'f' AND cardinality(k.conkey) = 1 AND k.conparentid = 0
        ORDER BY own.attnum))
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.oid > CAST(:after AS bigint)::oid AND c.relkind IN ('r', 'p') AND c.relpersistence != 't' AND NOT c.relispartition
  AND n.nspname NOT IN ('pg_catalog', 'information_schema')
ORDER BY c.oid
LIMIT :limit
