SELECT {{row}} FROM {{table}} s ORDER BY s.{{paused_at}} IS NULL, 1 LIMIT :limit
