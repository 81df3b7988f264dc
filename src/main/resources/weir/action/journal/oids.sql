-- What tells a database and its jobs table from later ones of the same names.
(SELECT oid || '/' || CAST({{table}} AS regclass)::oid FROM pg_database WHERE datname = current_database())
