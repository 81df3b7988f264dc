-- The keys that hold a text or a number in the newest rows' JSON, two levels deep, the commonest first.
WITH RECURSIVE found (path, value) AS (
    (SELECT ARRAY[]::text[], {{column}}::jsonb FROM {{table}} t
     WHERE {{tail}} AND pg_column_size({{column}}) < 20000 ORDER BY t.ctid DESC LIMIT 100)
    UNION ALL
    SELECT path || child.key, child.value
    FROM found, jsonb_each(CASE jsonb_typeof(found.value) WHEN 'object' THEN found.value END) child
    WHERE cardinality(path) < 2 AND child.key ~ '^[^.]{1,60}$'
)
SELECT array_to_string(path, '.')
FROM found
WHERE cardinality(path) > 0 AND jsonb_typeof(value) IN ('string', 'number')
GROUP BY 1
ORDER BY count(*) DESC, 1
LIMIT 40
