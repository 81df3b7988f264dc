UPDATE {{table}} s SET {{assignments}} WHERE s.{{queue}}::text = :queue
RETURNING {{row}}
