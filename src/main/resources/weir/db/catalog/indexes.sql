-- Some tables, each with the JSON of those of its indexes that meet a condition.
SELECT t.oid::bigint AS oid, array_to_json(ARRAY(
    SELECT json_build_object(
        'name', ic.relname,
        'full_name', format('%s.%I', ic.relnamespace::regnamespace, ic.relname),
        'method', (SELECT amname FROM pg_am WHERE oid = ic.relam),
        'valid', i.indisvalid,
        'ready', i.indisready,
        'unique', i.indisunique,
        'primary', i.indisprimary,
        'partitioned', ic.relkind = 'I',
        -- Printing it locks the table, and invalid indexes must be listed even while the table is locked.
        'condition', coalesce(CASE WHEN i.indisvalid THEN pg_get_expr(i.indpred, i.indrelid) END, ''),
        'keys', ARRAY(SELECT json_build_object(
                          'column', coalesce(a.attname, ''),
                          'plain', coalesce(o.opcdefault AND i.indcollation[k] = a.attcollation, false),
                          'descending', i.indoption[k] & 1 != 0,
                          'nulls_first', i.indoption[k] & 2 != 0)
                      FROM generate_series(0, i.indnkeyatts - 1) k
                      JOIN pg_opclass o ON o.oid = i.indclass[k]
                      LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = i.indkey[k]
                      ORDER BY k),
        'conflict', {{conflict}})
    FROM pg_index i
    JOIN pg_class ic ON ic.oid = i.indexrelid
    WHERE i.indrelid = t.oid AND {{indexes}}
    ORDER BY i.indisprimary DESC, i.indnkeyatts, i.indexrelid)) AS indexes
FROM pg_class t
WHERE {{tables}}
