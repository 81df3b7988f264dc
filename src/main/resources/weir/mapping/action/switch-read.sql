SELECT {{row}} FROM {{table}} s WHERE s.{{queue}}::text = :queue
