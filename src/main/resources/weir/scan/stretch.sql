-- How far the next so many index entries reach. Each lane is in index order, so merging them reads no more than that.
WITH entries AS MATERIALIZED (
    SELECT value FROM ({{lanes}}) lanes ORDER BY value {{direction}} LIMIT :entries
)
SELECT (SELECT count(*) FROM entries)                                  AS entries,
       (SELECT value FROM entries ORDER BY value LIMIT 1)::text        AS least,
       (SELECT value FROM entries ORDER BY value DESC LIMIT 1)::text   AS greatest
