-- The size of a table and of each table under it. A row takes at least 28 bytes of a block, after a header of 24.
{{tree}}
SELECT pg_relation_size(oid) / current_setting('block_size')::int AS blocks,
       current_setting('server_version_num')::int AS version,
       (current_setting('block_size')::int - 24) / 28 AS rows_per_block
FROM tree
