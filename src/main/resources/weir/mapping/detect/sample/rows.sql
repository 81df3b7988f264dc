-- The rows that were written last, as short text. A long value is never fetched.
SELECT ARRAY[{{texts}}]::text[]
FROM (SELECT * FROM {{table}} t WHERE {{tail}} ORDER BY t.ctid DESC LIMIT :limit) t
