-- The jobs that arrived, waited, ran or finished in a stretch of the past, by the steps in which they did.
-- An arrival or a finish after an odd number of the "watched" edges is on record already.
-- Enqueue times from long before it are rounded to 120 steps, which bounds the groups.
SELECT value::text AS value, retried,
       (CASE WHEN enqueued < 3 * :first THEN floor(enqueued / 120) * 120 ELSE enqueued END)::int AS enqueued,
       (CASE WHEN ready < 3 * :first THEN floor(ready / 120) * 120 ELSE ready END)::int AS ready,
       (CASE WHEN started IS NOT NULL THEN least(0, greatest(:first - 1, started)) END)::int AS started,
       (CASE WHEN finished IS NOT NULL THEN least(0, greatest(:first - 1, finished)) END)::int AS finished,
       (CASE WHEN width_bucket(arrival, {{watched}}) % 2 = 0
             THEN least(0, greatest(:first - 1, floor((arrival - :began) / :step))) END)::int AS arrived,
       width_bucket(finish, {{watched}}) % 2 = 1 AS finish_watched,
       queue,
       greatest(0, min(since)) AS since,
       sum(greatest(0, attempt - 1)) AS extra_attempts,
       count(*) AS count
FROM (
    SELECT {{state}} AS value,
           {{by_queue}}::text AS queue,
           {{attempt}} AS attempt,
           coalesce({{attempt}} > CASE WHEN {{queued}} THEN 0 ELSE 1 END, false) AS retried,
           date_part('epoch', greatest({{enqueued_at}}, {{ready_at}})) AS since,
           -- A job arrives when it first falls due. An attempt may have moved its ready time since.
           date_part('epoch', CASE WHEN {{attempt}} > CASE WHEN {{unstarted}} THEN 0 ELSE 1 END OR {{ready_at}} > {{started_at}}
                                   THEN {{enqueued_at}} ELSE greatest({{enqueued_at}}, {{ready_at}}) END) AS arrival,
           date_part('epoch', {{finished_at}}) AS finish,
           greatest(-1e9, floor((date_part('epoch', {{enqueued_at}}) - :began) / :step)) AS enqueued,
           least(0, greatest(-1e9, floor((date_part('epoch', greatest({{enqueued_at}}, {{ready_at}})) - :began) / :step))) AS ready,
           floor((date_part('epoch', {{started_at}}) - :began) / :step) AS started,
           floor((date_part('epoch', {{finished_at}}) - :began) / :step) AS finished
    FROM {{jobs}}
    WHERE {{rows}} AND {{enqueued_at}} < to_timestamp(:began)
      AND ({{enqueued_at}} >= to_timestamp(:began + :first * :step)
           OR {{finished_at}} >= to_timestamp(:began + :first * :step)
           OR {{unfinished}})
) job
GROUP BY job.value, 2, 3, 4, 5, 6, 7, 8, 9
