-- Whether the column's CHECK constraints admit a value. Those of a domain call it VALUE.
SELECT ({{checks}}) IS NOT FALSE
FROM (SELECT CAST(:priority AS bigint) AS {{column}}) candidate, LATERAL (SELECT {{column}} AS {{domain_name}}) alias
