-- Which of those names are functions that may have effects. A handler such as system(internal) cannot be called.
SELECT proname::text
FROM pg_proc
WHERE proname = ANY (CAST(:names AS name[])) AND provolatile = 'v'
  AND NOT 'internal'::regtype = ANY (proargtypes)
