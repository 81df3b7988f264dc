-- Jobs as a preview finds them. It reads no error or payload, however large.
SELECT {{row}},
       {{document}}::text AS document,
       {{lease_expires}} >= now() AS lease_ahead,
       {{enqueued_at}} AS enqueued_at,
       its_pages.counts
FROM {{table}} {{document_join}}, LATERAL ({{page_counts}}) its_pages
WHERE {{wanted}}
ORDER BY {{enqueued_at}}, {{job}}
