-- The newest few rows of each state, with more of each text than the usual sample holds.
SELECT ARRAY[{{texts}}]::text[]
FROM (SELECT *, row_number() OVER (PARTITION BY t.{{state}}) AS weir_place
      FROM (SELECT * FROM {{table}} t WHERE {{tail}} ORDER BY t.ctid DESC LIMIT :limit) t) t
WHERE weir_place <= :each
LIMIT :limit
