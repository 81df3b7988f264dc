-- Whether the table was made after a transaction. Its row type is made with it, and hardly ever altered.
SELECT age(t.xmin) BETWEEN 0 AND age(CAST(CAST(:transaction AS xid8) AS xid)) - 1
FROM pg_class c JOIN pg_type t ON t.oid = c.reltype
WHERE c.oid = CAST(:table AS regclass)
