-- The columns that an INSERT may name.
SELECT attname FROM pg_attribute
WHERE attrelid = CAST(:table AS oid) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
ORDER BY attnum
