-- Bounds a step of the first pass by rows, not by time: one hour may hold an import of millions.
SELECT floor(date_part('epoch', max(nth.enqueued)))::bigint
FROM unnest(CAST(:values AS {{state_type}}[])) AS v (value),
     LATERAL (
         SELECT {{enqueued_at}} AS enqueued
         FROM {{jobs}}
         WHERE {{state}} = v.value AND {{enqueued_at}} < to_timestamp(:before)
         ORDER BY 1 DESC
         OFFSET :rows LIMIT 1
     ) nth
