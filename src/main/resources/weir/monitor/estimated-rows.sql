-- Good enough for a progress bar, and for nothing else.
WITH RECURSIVE tree (oid) AS (
    SELECT CAST(:table AS regclass)::oid
    UNION ALL
    SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = tree.oid
)
SELECT coalesce(sum(greatest(c.reltuples, pg_stat_get_live_tuples(c.oid))), 0)::bigint
FROM tree JOIN pg_class c USING (oid)
WHERE c.relkind != 'p'
