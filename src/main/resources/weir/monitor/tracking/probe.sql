-- A row for the table, and for each table under it.
{{tree}}
SELECT date_part('epoch', now()) AS now,
       pg_current_snapshot()::text AS snapshot,
       current_setting('server_version_num')::int AS version,
       pg_is_in_recovery() AS standby,
       current_setting('block_size')::int AS block_size,
       (SELECT sum(hashtext(concat(attrelid, ' ', attname, ' ', atttypid,
                                   ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = atttypid ORDER BY 1))))
        FROM pg_attribute
        WHERE attrelid = ANY (CAST(:read AS oid[])) AND attnum > 0) AS columns,
       (SELECT sum(indexrelid::bigint) FROM pg_index WHERE indrelid = tree.oid AND indisvalid) AS indexes,
       root,
       oid,
       pg_relation_filenode(oid) AS file,
       pg_relation_size(oid) AS bytes,
       CASE WHEN has_table_privilege(oid, 'SELECT') AND NOT row_security_active(oid)
                 AND has_schema_privilege((pg_identify_object('pg_class'::regclass, oid, 0)).schema::regnamespace, 'USAGE')
            THEN oid::regclass::text END AS readable_as
FROM tree
-- Reads nothing, but finds out about a lock or a lost right even in a poll that has no budget to count.
WHERE NOT EXISTS (SELECT FROM {{jobs}} WHERE false)
