-- Whether the role has a right, on those columns or else on the table. With grants but no policy it would change
-- nothing, silently.
SELECT coalesce((SELECT bool_and(has_column_privilege(t.oid, name, CAST(:right AS text)))
                 FROM unnest(CAST(:columns AS text[])) AS name),
                has_table_privilege(t.oid, CAST(:right AS text))) AS granted,
       NOT row_security_active(t.oid)
           OR EXISTS (SELECT FROM pg_policy p
                      WHERE p.polrelid = t.oid AND p.polpermissive
                        AND p.polcmd::text IN ('*', CASE :right WHEN 'INSERT' THEN 'a' WHEN 'DELETE' THEN 'd' ELSE 'w' END)
                        AND {{admits_role}}) AS admitted
FROM (SELECT CAST(:table AS regclass)::oid AS oid) t
