SELECT left(tenant::text, 200) AS tenant, backlog, count(*) OVER () AS tenants, sum(backlog) OVER () AS total
FROM (
    SELECT {{tenant}} AS tenant, count(*) AS backlog
    FROM {{jobs}} {{document_join}}
    WHERE {{claimable_states}} AND {{in_backlog}}
    GROUP BY 1
) per_tenant
ORDER BY backlog DESC, 1
LIMIT :most
