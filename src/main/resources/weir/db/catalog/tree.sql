-- The table that :table names, and every table under it. Unlike pg_partition_tree, this takes no lock.
WITH RECURSIVE tree (oid) AS (
    SELECT CAST(:table AS regclass)::oid
    UNION ALL
    SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = tree.oid
)
