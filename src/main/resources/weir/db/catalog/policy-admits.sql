-- True of a policy p that names this role, a role whose rights it inherits, or PUBLIC, which is written as 0.
EXISTS (SELECT FROM unnest(p.polroles) AS admitted
        WHERE CASE WHEN admitted = 0 THEN true ELSE pg_has_role(admitted, 'USAGE') END)
