-- A table's columns, with the expression of each that is generated.
SELECT attname AS name, format_type(atttypid, atttypmod) AS type,
       CASE WHEN attgenerated <> '' THEN pg_get_expr(adbin, adrelid) END AS generated
FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
WHERE attrelid = CAST(:table AS regclass) AND attnum > 0 AND NOT attisdropped
ORDER BY attnum
