-- The tables whose rows are deleted or changed along with a row of this one.
SELECT conrelid::regclass::text FROM pg_constraint
WHERE confrelid = CAST(:table AS oid) AND contype = 'f' AND confdeltype NOT IN ('a', 'r')
