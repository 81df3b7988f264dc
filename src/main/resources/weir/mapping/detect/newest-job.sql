-- The job with the highest key. There is a row even if the table is empty.
SELECT coalesce(newest.key, 0) AS key, date_part('epoch', coalesce(newest.enqueued, now())) AS enqueued,
       date_part('epoch', now()) AS now
FROM (SELECT) once LEFT JOIN (
    SELECT {{key}} AS key, {{enqueued_at}} AS enqueued FROM {{jobs}} ORDER BY 1 DESC LIMIT 1
) newest ON true
