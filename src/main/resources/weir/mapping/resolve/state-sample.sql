SELECT DISTINCT value
FROM (SELECT {{state}}::text AS value FROM {{jobs}} LIMIT 5000) first_rows
WHERE value IS NOT NULL
