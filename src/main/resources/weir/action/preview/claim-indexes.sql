-- The B-trees of plain columns on a table. In "options", 1 stands for DESC and 2 for NULLS FIRST.
SELECT pg_get_expr(i.indpred, i.indrelid) AS condition,
       array_agg(a.attname::text ORDER BY k) AS columns, array_agg(i.indoption[k]::int ORDER BY k) AS options
FROM pg_index i
JOIN pg_class c ON c.oid = i.indexrelid
JOIN pg_am am ON am.oid = c.relam AND am.amname = 'btree'
CROSS JOIN generate_series(0, i.indnkeyatts - 1) k
JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[k]
WHERE i.indrelid = CAST(:table AS regclass) AND i.indisvalid AND i.indexprs IS NULL
GROUP BY i.indexrelid, 1
