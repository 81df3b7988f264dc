SELECT width_bucket(date_part('epoch', {{enqueued_at}}), :starts) AS slice, count(*) AS count
FROM {{jobs}}
WHERE {{state}} = {{value}}
GROUP BY 1
