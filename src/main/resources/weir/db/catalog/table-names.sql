SELECT DISTINCT relname::text
FROM pg_class
WHERE relkind IN ('r', 'p', 'v') AND NOT relispartition
  AND relnamespace NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
LIMIT 10000
