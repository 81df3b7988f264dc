-- The tenants whose name differs from the typed one as TenantNames allows.
SELECT DISTINCT {{tenant}}::text
FROM {{table}}
WHERE {{blocks}}
  AND btrim(translate(lower({{tenant}}::text), '._-', '   ')) = btrim(translate(lower(:name), '._-', '   '))
LIMIT 10
