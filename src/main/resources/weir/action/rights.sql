-- Whether the role may UPDATE or INSERT those columns. With grants but no policy it would change nothing, silently.
SELECT (SELECT bool_and(has_column_privilege(t.oid, name, CAST(:right AS text)))
        FROM unnest(CAST(:columns AS text[])) AS name) AS granted,
       NOT row_security_active(t.oid)
           OR EXISTS (SELECT FROM pg_policy p, unnest(p.polroles) AS admitted
                      WHERE p.polrelid = t.oid AND p.polpermissive
                        AND p.polcmd::text IN ('*', CASE :right WHEN 'INSERT' THEN 'a' ELSE 'w' END)
                        AND CASE WHEN admitted = 0 THEN true ELSE pg_has_role(admitted, 'USAGE') END) AS admitted
FROM (SELECT CAST(:table AS regclass)::oid AS oid) t
