-- Those of the functions that exist and that the role may call.
SELECT name FROM unnest(CAST(:functions AS text[])) AS name WHERE has_function_privilege(to_regprocedure(name), 'EXECUTE')
