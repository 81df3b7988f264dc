SELECT DISTINCT {{tenant}}::text FROM {{table}} WHERE {{where}} LIMIT 10
