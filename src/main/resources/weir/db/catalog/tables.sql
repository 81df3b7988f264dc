-- The tables that meet a condition, each as the JSON of a Relation.
-- Printing a constraint or a default locks its table as a SELECT does, so each is printed only when asked for.
SELECT json_build_object(
    'oid', c.oid::bigint,
    'schema', n.nspname,
    'name', c.relname,
    'view', c.relkind = 'v',
    'readable', has_schema_privilege(n.oid, 'USAGE') AND coalesce(has_table_privilege(c.oid, 'SELECT'), false),
    'row_security', CASE WHEN NOT row_security_active(c.oid) THEN 'OFF'
                         WHEN EXISTS (SELECT FROM pg_policy p
                                      WHERE p.polrelid = c.oid AND p.polpermissive AND p.polcmd IN ('r', '*')
                                        AND {{admits_role}}) THEN 'FILTERS'
                         ELSE 'HIDES_ALL' END,
    'columns', ARRAY(
        SELECT json_build_object(
            'name', a.attname,
            'type', format_type(a.atttypid, -1),
            'category', CASE WHEN a.atttypid = 'timestamptz'::regtype THEN 'TIME'
                             WHEN a.atttypid = 'timestamp'::regtype THEN 'ZONELESS'
                             WHEN a.atttypid IN ('int2'::regtype, 'int4'::regtype, 'int8'::regtype) THEN 'INTEGER'
                             WHEN a.atttypid IN ('json'::regtype, 'jsonb'::regtype) THEN 'JSON'
                             ELSE (SELECT CASE t.typcategory WHEN 'S' THEN 'TEXT' WHEN 'E' THEN 'TEXT'
                                                             WHEN 'B' THEN 'BOOLEAN' ELSE 'OTHER' END
                                   FROM pg_type t WHERE t.oid = a.atttypid) END,
            'required', a.attnotnull,
            'filled', a.atthasdef OR a.attidentity != '',
            'generated', a.attgenerated != '',
            'labels', ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = a.atttypid ORDER BY enumsortorder),
            'constraints', ARRAY(SELECT pg_get_constraintdef(oid) FROM pg_constraint
                                 WHERE {{with_checks}} AND contype = 'c' AND conrelid = c.oid AND conkey = ARRAY[a.attnum]
                                 UNION ALL
                                 SELECT pg_get_constraintdef(oid) FROM pg_constraint
                                 WHERE {{in_full}} AND contype = 'c' AND contypid = a.atttypid),
            'details', CASE WHEN {{in_full}} THEN json_build_object(
                'declared_type', format_type(a.atttypid, a.atttypmod),
                'expression', coalesce((SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef
                                        WHERE adrelid = c.oid AND adnum = a.attnum), ''),
                'comment', coalesce(col_description(c.oid, a.attnum), '')) END)
        FROM pg_attribute a
        WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
        ORDER BY a.attnum),
    'references', ARRAY(
        SELECT json_build_object('column', own.attname, 'table', k.confrelid::bigint, 'key', other.attname)
        FROM pg_constraint k
        JOIN pg_attribute own ON own.attrelid = k.conrelid AND own.attnum = k.conkey[1]
        JOIN pg_attribute other ON other.attrelid = k.confrelid AND other.attnum = k.confkey[1]
        WHERE k.conrelid = c.oid AND k.contype = 'f' AND cardinality(k.conkey) = 1 AND k.conparentid = 0
        ORDER BY own.attnum, k.oid))
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relpersistence != 't' AND n.nspname NOT IN ('pg_catalog', 'information_schema')
  AND {{choice}}
