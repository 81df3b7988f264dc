-- Jobs as a preview finds them. It reads no error or payload, however large, unless the mapping's rules do.
SELECT {{row}},
       {{document}}::text AS document,
       {{lease_expires}} < now() AS overdue,
       {{deadline}} >= now() AS before_deadline,
       {{unclaimed}} AS unclaimed,
       {{ready_at}} > now() AS ready_ahead,
       {{queue}}::text AS named_queue, {{priority}}::bigint AS priority,
       its_pages.counts, its_pages.versions AS page_versions,
       {{early}} AS early, {{first_skip}} AS first_skip, {{noted}} AS noted
FROM {{table}} {{document_join}}, LATERAL ({{page_counts}}) its_pages
WHERE {{wanted}}
ORDER BY {{enqueued_at}}, {{job}}
LIMIT :limit
