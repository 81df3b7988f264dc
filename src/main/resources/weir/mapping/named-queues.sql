-- Waiting jobs are found by the workers' own index. The other names come from as much of the table as is cheap to read.
-- The last row has no name. It sums the queues past the longest, and the jobs that name no queue.
SELECT CASE WHEN place <= :listed THEN name END AS name, sum(queued) AS queued, sum(scheduled) AS scheduled,
       CASE WHEN isfinite(min(since)) THEN 1000 * abs(date_part('epoch', now() - least(now(), min(since)))) END::bigint AS wait,
       count(name) AS queues,
       bool_or(name IS NULL) AS nameless,
       coalesce(array_agg(name ORDER BY place) FILTER (WHERE place > :listed AND place <= :known AND name IS NOT NULL), '{}') AS names
FROM (
    SELECT name, sum(queued) AS queued, sum(scheduled) AS scheduled, min(since) AS since,
           row_number() OVER (ORDER BY name IS NULL, sum(queued) DESC, sum(scheduled) = 0, name) AS place
    FROM (
        SELECT {{queue}}::text AS name,
               count(*) FILTER (WHERE {{queued}}) AS queued,
               count(*) FILTER (WHERE ({{queued}}) IS NOT TRUE) AS scheduled,
               min(greatest({{enqueued_at}}, {{ready_at}})) FILTER (WHERE {{queued}}) AS since
        FROM {{jobs}}
        WHERE {{waiting}}
        GROUP BY 1
        UNION ALL
        SELECT {{queue}}::text, 0, 0, NULL FROM {{jobs}} WHERE {{sample}} AND {{queue}} IS NOT NULL GROUP BY 1
    ) found
    GROUP BY name
) ranked
GROUP BY 1
ORDER BY min(place)
