-- The functions that may have effects. A handler such as system(internal) cannot be called.
SELECT DISTINCT proname::text
FROM pg_proc
WHERE provolatile = 'v' AND NOT 'internal'::regtype = ANY (proargtypes)
