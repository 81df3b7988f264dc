-- In each named queue, the revived job that workers would take first.
SELECT DISTINCT ON (weir_queue) coalesce({{queue}}::text, '') AS weir_queue, {{alias}}.*
FROM ({{rows}}) {{alias}}
ORDER BY weir_queue, {{order}}
