-- The values that ANALYZE last saw in a column.
SELECT DISTINCT left(value, 100)
FROM pg_stats, unnest(most_common_vals::text::text[] || histogram_bounds::text::text[]) AS value
WHERE schemaname = :schema AND tablename = :table AND attname = :column
LIMIT :limit
