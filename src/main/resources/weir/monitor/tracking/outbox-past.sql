-- Rows that were published before the hour began all fall into one group.
SELECT (CASE WHEN published < :first THEN :first - 1 ELSE created END)::int AS created,
       (CASE WHEN published < :first THEN :first - 1 WHEN published IS NOT NULL THEN least(0, published) END)::int AS published,
       count(*) AS count
FROM (
    SELECT greatest(-1e9, least(0, floor((date_part('epoch', {{created_at}}) - :began) / :step))) AS created,
           floor((date_part('epoch', {{published_at}}) - :began) / :step) AS published
    FROM {{outbox}}
    ORDER BY {{key}} DESC
    LIMIT :most
) newest
GROUP BY 1, 2
