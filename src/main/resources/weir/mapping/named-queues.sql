-- Waiting jobs are found by the workers' own index. The other names come from as much of the table as is cheap to read.
SELECT name, sum(queued) AS queued, sum(scheduled) AS scheduled,
       CASE WHEN isfinite(min(since)) THEN 1000 * abs(date_part('epoch', now() - least(now(), min(since)))) END::bigint AS wait
FROM (
    SELECT {{queue}}::text AS name,
           count(*) FILTER (WHERE {{queued}}) AS queued,
           count(*) FILTER (WHERE ({{queued}}) IS NOT TRUE) AS scheduled,
           min(greatest({{enqueued_at}}, {{ready_at}})) FILTER (WHERE {{queued}}) AS since
    FROM {{jobs}}
    WHERE {{waiting}}
    GROUP BY 1
    UNION ALL
    SELECT {{queue}}::text, 0, 0, NULL FROM {{jobs}} WHERE {{sample}} GROUP BY 1
) found
WHERE name IS NOT NULL
GROUP BY name
ORDER BY 2 DESC, name
LIMIT :most
