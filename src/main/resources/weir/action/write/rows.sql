-- The rows of those jobs, in the jobs table or the pages table.
SELECT {{row}} FROM {{table}} WHERE {{wanted}}
