DELETE FROM {{table}} s WHERE s.{{queue}}::text = :queue
RETURNING {{row}}
