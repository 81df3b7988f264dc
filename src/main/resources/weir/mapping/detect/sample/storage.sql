-- The size of a table and its partitions, the newest first, and what sampling needs to know of the server.
{{tree}}
SELECT ARRAY(SELECT blocks
             FROM (SELECT oid, pg_relation_size(oid) / current_setting('block_size')::int AS blocks FROM tree) sized
             WHERE blocks > 0
             ORDER BY oid DESC) AS partition_blocks,
       (SELECT sum(pg_stat_get_tuples_deleted(oid)) FROM tree) AS deletions,
       current_setting('server_version_num')::int AS version,
       current_setting('log_timezone') AS server_zone
