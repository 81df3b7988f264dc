-- Each table that holds rows of this one, with each of its indexes.
{{tree}}
SELECT leaf.oid::bigint AS leaf,
       i.indexrelid::regclass::text AS name,
       am.amname AS method,
       i.indisvalid AS valid,
       -- Another collation or operator class does not serve plain comparisons.
       ARRAY(SELECT CASE WHEN o.opcdefault AND i.indcollation[k] = a.attcollation THEN a.attname::text ELSE '' END
             FROM generate_series(0, i.indnkeyatts - 1) k
             JOIN pg_opclass o ON o.oid = i.indclass[k]
             LEFT JOIN pg_attribute a ON a.attrelid = leaf.oid AND a.attnum = i.indkey[k]
             ORDER BY k) AS columns,
       pg_get_expr(i.indpred, i.indrelid) AS condition,
       pg_get_indexdef(i.indexrelid) AS definition
FROM tree
JOIN pg_class leaf ON leaf.oid = tree.oid AND leaf.relkind != 'p'
LEFT JOIN pg_index i ON i.indrelid = leaf.oid
LEFT JOIN pg_class ic ON ic.oid = i.indexrelid
LEFT JOIN pg_am am ON am.oid = ic.relam
