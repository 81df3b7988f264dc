-- The jobs in one unfinished state.
SELECT {{value}}::text AS value,
       {{attempt}} AS attempt,
       floor(date_part('epoch', {{bucket}})) AS second,
       count(*) AS count,
       date_part('epoch', min({{enqueued_at}})) AS enqueued,
       CASE WHEN min({{due}}) > now() THEN 'Infinity' ELSE date_part('epoch', min({{due}})) END AS due,
       sum({{fingerprint}}) AS fingerprint
FROM {{jobs}}
WHERE {{holds}} AND {{window}}
GROUP BY 2, 3, CASE WHEN {{due}} > now() THEN 'Infinity' ELSE floor(date_part('epoch', {{due}})) END
