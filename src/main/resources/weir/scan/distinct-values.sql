-- One index probe for each value, however many rows hold it.
WITH RECURSIVE found (value) AS (
    (SELECT {{column}} FROM {{table}} WHERE {{column}} IS NOT NULL ORDER BY {{column}} LIMIT 1)
    UNION ALL
    SELECT (SELECT {{column}} FROM {{table}} WHERE {{column}} > found.value ORDER BY {{column}} LIMIT 1)
    FROM found
    WHERE found.value IS NOT NULL
)
SELECT value::text FROM found WHERE value IS NOT NULL LIMIT :limit
