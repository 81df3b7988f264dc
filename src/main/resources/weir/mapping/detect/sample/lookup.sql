-- A table that gives each state's number a name.
SELECT {{key}}::text AS value, left({{name}}::text, 100) AS name FROM {{table}} WHERE {{name}} IS NOT NULL ORDER BY {{key}} LIMIT :limit
