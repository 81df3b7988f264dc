-- One descent of the index for each value. It goes backwards, to land on the newest entries of each: the oldest are
-- where dead ones pile up. A stray is a row that no range of enqueue time would find.
WITH RECURSIVE seen (value) AS (
    (SELECT {{state}} FROM {{jobs}} WHERE {{state}} IS NOT NULL ORDER BY 1 DESC LIMIT 1)
    UNION ALL
    SELECT next.value
    FROM seen, LATERAL (SELECT {{state}} AS value FROM {{jobs}} WHERE {{state}} < seen.value ORDER BY 1 DESC LIMIT 1) next
)
SELECT value::text AS value,
       EXISTS (SELECT FROM {{jobs}} WHERE {{state}} = seen.value AND {{enqueued_at}} IS NULL
               UNION ALL
               SELECT FROM {{jobs}} WHERE {{state}} = seen.value AND {{enqueued_at}} IN ('infinity', '-infinity')) AS stray
FROM seen
UNION ALL
SELECT NULL, true WHERE EXISTS (SELECT FROM {{jobs}} WHERE {{state}} IS NULL)
LIMIT :most
