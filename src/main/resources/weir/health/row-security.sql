-- The tables whose policies show this role some rows but perhaps not all.
SELECT format('%s.%I', c.relnamespace::regnamespace, c.relname) AS name,
       bool_or(NOT p.polpermissive) AS restrictive
FROM pg_class c
JOIN pg_policy p ON p.polrelid = c.oid AND p.polcmd IN ('r', '*')
WHERE c.oid::bigint = ANY (:tables)
  AND row_security_active(c.oid)
  AND {{admits_role}}
GROUP BY c.oid, c.relnamespace, c.relname
HAVING bool_or(NOT p.polpermissive) OR bool_or(pg_get_expr(p.polqual, p.polrelid) = 'true') IS NOT TRUE
