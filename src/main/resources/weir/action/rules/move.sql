-- Changes jobs or pages.
UPDATE {{target}}
SET {{assignments}}
FROM {{previewed}}
WHERE {{guard}}
RETURNING {{row}}
