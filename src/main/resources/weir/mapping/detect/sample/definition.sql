-- What one table's definition says of its values. Printing an expression locks the table as a SELECT does.
{{tree}}
SELECT json_build_object(
    'columns', (
        SELECT coalesce(json_object_agg(a.attname, json_build_object(
            'initial', coalesce((SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef
                                 WHERE adrelid = a.attrelid AND adnum = a.attnum AND a.attgenerated = ''), ''),
            'generated', a.attgenerated != '',
            'comment', coalesce(col_description(a.attrelid, a.attnum), ''),
            'labels', ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = a.atttypid ORDER BY enumsortorder),
            'checks', ARRAY(SELECT pg_get_constraintdef(oid) FROM pg_constraint
                            WHERE contype = 'c' AND conrelid = a.attrelid AND conkey = ARRAY[a.attnum]
                            UNION ALL
                            SELECT pg_get_constraintdef(oid) FROM pg_constraint
                            WHERE contype = 'c' AND contypid = a.atttypid))), '{}')
        FROM pg_attribute a
        WHERE a.attrelid = CAST(:table AS regclass) AND a.attnum > 0 AND NOT a.attisdropped),
    'indexes', ARRAY(
        SELECT json_build_object(
            'columns', ARRAY(SELECT coalesce(a.attname, '')
                             FROM generate_series(0, i.indnkeyatts - 1) k
                             LEFT JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[k]
                             ORDER BY k),
            'unique', i.indisunique,
            'condition', coalesce(pg_get_expr(i.indpred, i.indrelid), ''))
        FROM pg_index i
        JOIN pg_class ic ON ic.oid = i.indexrelid
        JOIN pg_am am ON am.oid = ic.relam AND am.amname = 'btree'
        WHERE i.indrelid = CAST(:table AS regclass) AND i.indisvalid
        ORDER BY i.indisprimary DESC, i.indnkeyatts, i.indexrelid),
    'leaf_blocks', ARRAY(
        SELECT blocks
        FROM (SELECT oid, pg_relation_size(oid) / current_setting('block_size')::int AS blocks FROM tree) sized
        WHERE blocks > 0
        ORDER BY oid DESC),
    'deletions', (SELECT sum(pg_stat_get_tuples_deleted(oid)) FROM tree),
    'version', current_setting('server_version_num')::int,
    'server_zone', current_setting('log_timezone'))
