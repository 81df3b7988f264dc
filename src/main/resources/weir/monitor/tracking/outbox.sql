-- Unpublished rows by the second, or by the minute once they are a day old.
SELECT date_part('epoch', min({{created_at}})) AS since, count(*) AS count
FROM {{outbox}}
WHERE {{published_at}} IS NULL AND {{of_these_jobs}}
GROUP BY date_trunc(CASE WHEN {{created_at}} < now() - interval '1 day' THEN 'minute' ELSE 'second' END, {{created_at}})
