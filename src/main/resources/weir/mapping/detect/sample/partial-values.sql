-- The values among the first rows of a partial index.
SELECT left(value::text, 100) AS value, count(*) AS count
FROM (SELECT {{column}} AS value FROM {{table}} t WHERE {{condition}} LIMIT :most) few
WHERE value IS NOT NULL
GROUP BY 1
LIMIT :limit
