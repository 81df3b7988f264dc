-- As tree.sql, for each of the tables in :tables. The root is a table's place in that list, from 0.
WITH RECURSIVE tree (oid, root) AS (
    SELECT CAST(name AS regclass)::oid, place - 1 FROM unnest(CAST(:tables AS text[])) WITH ORDINALITY AS given (name, place)
    UNION ALL
    SELECT inhrelid, root FROM pg_inherits JOIN tree ON inhparent = tree.oid
)
