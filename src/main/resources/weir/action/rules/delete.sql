DELETE FROM {{target}}
USING {{previewed}}
WHERE {{guard}}
RETURNING {{job}}::text
