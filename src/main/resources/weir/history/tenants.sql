-- Each minute's arrivals by tenant, and how long those of them that needed one attempt waited for it.
SELECT minute, CASE WHEN place <= :named THEN tenant END AS tenant, place <= :named AS named,
       sum(waited) AS waited, sum(arrivals) AS arrivals
FROM (
    SELECT *, row_number() OVER (PARTITION BY minute ORDER BY waited DESC, arrivals DESC) AS place
    FROM (
        SELECT floor(date_part('epoch', {{enqueued_at}}) / 60)::bigint * 60 AS minute,
               left({{tenant}}::text, 200) AS tenant,
               sum(CASE WHEN coalesce({{attempt}}, 0) <= 1 THEN greatest(0, date_part('epoch', least({{started_at}}, now()))
                   - date_part('epoch', greatest({{enqueued_at}}, {{ready_at}}))) ELSE 0 END
                   * ({{started_at}} IS NOT NULL OR {{still_waiting}})::int) AS waited,
               count(*) AS arrivals
        FROM {{jobs}} {{document_join}}
        WHERE {{rows}} AND {{enqueued_at}} >= to_timestamp(:from) AND {{enqueued_at}} < to_timestamp(:to)
        GROUP BY 1, 2
    ) by_tenant
) ranked
GROUP BY 1, 2, 3
