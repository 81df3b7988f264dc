-- Every row in a step of blocks. Nearly all are old and finished, so those are told apart first and cheaply.
SELECT value::text AS value, attempt, second, count(*) AS count,
       date_part('epoch', min(enqueued)) AS enqueued,
       CASE WHEN min(due) > now() THEN 'Infinity' ELSE date_part('epoch', min(due)) END AS due,
       count(*) FILTER (WHERE written) AS newly_written
FROM (
    SELECT {{state}} AS value,
           {{attempt}} AS attempt,
           {{enqueued_at}} AS enqueued,
           CASE WHEN {{enqueued_at}} >= to_timestamp({{horizon}}) THEN floor(date_part('epoch', {{enqueued_at}}))
                WHEN ({{unfinished}}) IS NOT TRUE THEN NULL
                WHEN {{enqueued_at}} >= to_timestamp({{coarse_before}}) THEN floor(date_part('epoch', {{enqueued_at}}))
                ELSE floor(date_part('epoch', {{bucket}}) / 60) * 60 END AS second,
           CASE WHEN {{lease_expires}} IS NOT NULL AND {{running}} THEN {{lease_expires}}
                WHEN {{ready_at}} IS NOT NULL AND {{queued}} THEN {{ready_at}} END AS due,
           {{written_since}} AS written
    FROM {{jobs}}
    WHERE {{step}}
) job
GROUP BY job.value, attempt, second, CASE WHEN due > now() THEN 'Infinity' ELSE floor(date_part('epoch', due)) END
