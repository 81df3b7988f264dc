-- Jobs with the columns that the journal keeps of them.
SELECT {{row}}, ARRAY[{{cells}}]::text[] AS cells
FROM {{table}}
WHERE {{wanted}}
