-- For indexes.sql: when two rows conflict in the index i of the table t. NULL if a key has no operator for that.
(SELECT json_build_object(
     'exclusion', i.indisexclusion,
     'nulls_equal', coalesce(to_jsonb(i) ->> 'indnullsnotdistinct', 'false')::boolean,
     'covers', concat_ws(' AND ', pg_get_expr(i.indpred, i.indrelid),
                         CASE WHEN t.relispartition THEN coalesce(pg_get_partition_constraintdef(t.oid), 'true')
                              WHEN t.relkind = 'p' THEN 'true' ELSE 'tableoid = ' || t.oid END),
     'keys', array_agg('(' || pg_get_indexdef(i.indexrelid, k + 1, false) || ')'
                       || coalesce(' COLLATE ' || nullif(i.indcollation[k], 0)::regcollation, '') ORDER BY k),
     'operators', array_agg(format('OPERATOR(%s.%s)', op.oprnamespace::regnamespace, op.oprname) ORDER BY k),
     'types', array_agg(ty.typname::text ORDER BY k))
 FROM generate_series(0, i.indnkeyatts - 1) k
 JOIN pg_opclass c ON c.oid = i.indclass[k]
 JOIN pg_type ty ON ty.oid = c.opcintype
 LEFT JOIN pg_constraint x ON x.conindid = i.indexrelid AND x.contype = 'x'
 JOIN pg_operator op ON op.oid = coalesce(x.conexclop[k + 1], (
     SELECT amopopr FROM pg_amop
     WHERE amopfamily = c.opcfamily AND amoplefttype = c.opcintype AND amoprighttype = c.opcintype AND amopstrategy = 3))
 HAVING count(*) = i.indnkeyatts)
