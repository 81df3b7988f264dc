SELECT left({{payload_text}}::text, 50000) AS payload, left({{own_error}}::text, 10000) AS error, {{error_start}} AS error_start
FROM {{jobs}} {{document_join}}
WHERE {{where}}
