-- Every value of a column that leads an index, by one descent for each, and its rows up to a limit.
WITH RECURSIVE found (value) AS (
    (SELECT {{column}} FROM {{table}} t WHERE {{column}} IS NOT NULL ORDER BY 1 LIMIT 1)
    UNION ALL
    SELECT (SELECT {{column}} FROM {{table}} t WHERE {{column}} > found.value ORDER BY 1 LIMIT 1)
    FROM found WHERE found.value IS NOT NULL
)
SELECT left(value::text, 100) AS value,
       (SELECT count(*) FROM (SELECT FROM {{table}} t WHERE {{column}} = found.value LIMIT :most) few) AS count
FROM found
WHERE value IS NOT NULL
LIMIT :limit
