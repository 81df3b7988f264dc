-- Good enough for a progress bar, and for nothing else.
{{tree}}
SELECT coalesce(sum(greatest(c.reltuples, pg_stat_get_live_tuples(c.oid))), 0)::bigint
FROM tree JOIN pg_class c USING (oid)
WHERE c.relkind != 'p'
