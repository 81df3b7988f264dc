-- A column's values in the table's tail, which is read whole, and in blocks spread over the rest.
SELECT value, round(sum(weight))::bigint AS count
FROM (SELECT left({{column}}::text, 100) AS value, 1.0 AS weight FROM {{table}} t WHERE {{tail}}
      UNION ALL
      SELECT left({{column}}::text, 100), 100.0 / {{percent}}
      FROM {{table}} t TABLESAMPLE SYSTEM ({{percent}}) REPEATABLE (1) WHERE NOT ({{tail}})) sampled
WHERE value IS NOT NULL
GROUP BY value
ORDER BY count DESC, value
LIMIT :limit
