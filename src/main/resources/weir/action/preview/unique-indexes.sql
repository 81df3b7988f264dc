-- The unique indexes and exclusion constraints of a table and its partitions. One that a partition inherits is left to its parent.
{{tree}}
SELECT ic.relname AS name, i.indisexclusion AS exclusion, i.indisprimary AS is_primary,
       coalesce(to_jsonb(i) ->> 'indnullsnotdistinct', 'false')::boolean AS nulls_equal,
       concat_ws(' AND ', pg_get_expr(i.indpred, i.indrelid),
                 CASE WHEN t.relispartition THEN coalesce(pg_get_partition_constraintdef(t.oid), 'true')
                      WHEN t.relkind = 'p' THEN 'true' ELSE 'tableoid = ' || t.oid END) AS covers,
       parts.*
FROM tree
JOIN pg_class t ON t.oid = tree.oid
JOIN pg_index i ON i.indrelid = t.oid AND (i.indisunique OR i.indisexclusion)
JOIN pg_class ic ON ic.oid = i.indexrelid
LEFT JOIN pg_constraint x ON x.conindid = i.indexrelid AND x.contype = 'x',
LATERAL (
    SELECT array_agg('(' || pg_get_indexdef(i.indexrelid, k + 1, false) || ')'
                     || coalesce(' COLLATE ' || nullif(i.indcollation[k], 0)::regcollation, '') ORDER BY k) AS keys,
           array_agg(format('OPERATOR(%s.%s)', op.oprnamespace::regnamespace, op.oprname) ORDER BY k) AS operators,
           array_agg(ty.typname::text ORDER BY k) AS types
    FROM generate_series(0, i.indnkeyatts - 1) k
    JOIN pg_opclass c ON c.oid = i.indclass[k]
    JOIN pg_type ty ON ty.oid = c.opcintype
    JOIN pg_operator op ON op.oid = coalesce(x.conexclop[k + 1], (
        SELECT amopopr FROM pg_amop
        WHERE amopfamily = c.opcfamily AND amoplefttype = c.opcintype AND amoprighttype = c.opcintype AND amopstrategy = 3))
) parts
WHERE i.indisready AND (ic.relkind = 'i' OR i.indisvalid) AND (NOT ic.relispartition OR t.oid = CAST(:table AS regclass))
  AND cardinality(parts.keys) = i.indnkeyatts
ORDER BY ic.relname
