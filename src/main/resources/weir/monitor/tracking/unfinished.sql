-- The jobs in one unfinished state.
SELECT {{value}}::text AS value,
       {{attempt}} AS attempt,
       floor(date_part('epoch', {{bucket}})) AS second,
       count(*) AS count,
       date_part('epoch', min({{enqueued_at}})) AS enqueued,
       CASE WHEN min({{timer}}) > now() THEN 'Infinity' ELSE date_part('epoch', min({{timer}})) END AS timer,
       sum({{fingerprint}}) AS mark
FROM {{jobs}}
WHERE {{holds}} AND {{window}}
GROUP BY 2, 3, CASE WHEN {{timer}} > now() THEN 'Infinity' ELSE floor(date_part('epoch', {{timer}})) END
