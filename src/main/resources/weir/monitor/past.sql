-- The jobs that arrived, waited, ran or finished in the hour before the watch, by the steps in which they did.
-- Enqueue times from long before are rounded to ten minutes, which bounds the groups.
SELECT value::text AS value, retried,
       (CASE WHEN enqueued < 3 * :first THEN floor(enqueued / 120) * 120 ELSE enqueued END)::int AS enqueued,
       (CASE WHEN started IS NOT NULL THEN least(0, greatest(:first - 1, started)) END)::int AS started,
       (CASE WHEN finished IS NOT NULL THEN least(0, greatest(:first - 1, finished)) END)::int AS finished,
       count(*) AS count
FROM (
    SELECT {{state}} AS value,
           coalesce({{attempt}} > CASE WHEN {{queued}} THEN 0 ELSE 1 END, false) AS retried,
           greatest(-1e9, floor((date_part('epoch', {{enqueued_at}}) - :began) / :step)) AS enqueued,
           floor((date_part('epoch', {{started_at}}) - :began) / :step) AS started,
           floor((date_part('epoch', {{finished_at}}) - :began) / :step) AS finished
    FROM {{jobs}}
    WHERE {{rows}} AND {{enqueued_at}} < to_timestamp(:began)
      AND ({{enqueued_at}} >= to_timestamp(:began + :first * :step)
           OR {{finished_at}} >= to_timestamp(:began + :first * :step)
           OR {{unfinished}})
) job
GROUP BY job.value, 2, 3, 4, 5
