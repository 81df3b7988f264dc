-- The first and last of each unbroken run of buckets.
SELECT min(start), max(start)
FROM (SELECT start, start - :step * row_number() OVER (ORDER BY start) AS run
      FROM {{table}} WHERE {{of_queue}} AND start >= :from AND start < :to) numbered
GROUP BY run
