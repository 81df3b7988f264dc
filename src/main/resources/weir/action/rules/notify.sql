-- Sent when the transaction commits, and once for each distinct payload.
SELECT count(pg_notify({{channel}}::text, {{payload}}::text))
FROM {{table}}
WHERE {{wanted}} AND {{when}}
