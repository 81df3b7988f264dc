-- Only text and bytes can be cut without the server unpacking all of them, so a large value of another type is left.
CASE WHEN pg_column_size({{value}}) > 1048576
     THEN '(' || pg_size_pretty(pg_column_size({{value}})::bigint) || ' stored: too large to show)'
     ELSE {{start}} END
