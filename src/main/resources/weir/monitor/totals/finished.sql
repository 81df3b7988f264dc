-- The finished rows of some spans of enqueue time, in buckets.
SELECT r.request, v.value::text AS value, counted.*, NULL::float8 AS enqueued
FROM unnest(:froms, :tos, :grains) WITH ORDINALITY AS r (since, until, grain, request),
     unnest(CAST(:values AS {{state_type}}[])) AS v (value),
     LATERAL (
         SELECT {{attempt}} AS attempt,
                floor(date_part('epoch', {{enqueued_at}}) / r.grain) * r.grain AS second,
                count(*) AS count,
                date_part('epoch', max({{finished_at}})) AS last_finished,
                count(*) FILTER (WHERE {{written_since}}) AS newly_written
         FROM {{jobs}}
         WHERE {{state}} = v.value
           AND {{enqueued_at}} >= to_timestamp(r.since) AND {{enqueued_at}} < to_timestamp(r.until)
         GROUP BY 1, 2
     ) counted
