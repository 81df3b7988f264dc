-- Some rows of each group among those that were written last, as short text.
SELECT ARRAY[{{texts}}]::text[]
FROM (SELECT j.*, row_number() OVER (PARTITION BY {{group}}) AS weir_place
      FROM (SELECT * FROM {{table}} t WHERE {{tail}} ORDER BY t.ctid DESC LIMIT 10 * :limit) j
      WHERE {{filter}}) j
WHERE weir_place <= :limit / 3
LIMIT 5 * :limit
