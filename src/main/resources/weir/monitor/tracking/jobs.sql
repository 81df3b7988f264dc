-- The jobs that meet a condition, for each row of a list. The limit also has each field computed only once.
SELECT found.*, {{stamp}} AS stamp, hashtid(found.address) AS address_hash
FROM {{each}}, LATERAL (
    SELECT {{key}}::text AS key, j.tableoid::bigint AS relation, j.ctid AS address, j.xmin AS writer, j.xmax AS locker,
           {{queue}}::text AS queue, {{state}}::text AS state, {{attempt}} AS attempt,
           date_part('epoch', {{enqueued_at}}) AS enqueued, date_part('epoch', {{ready_at}}) AS ready,
           date_part('epoch', {{lease_expires}}) AS lease, date_part('epoch', {{started_at}}) AS started,
           date_part('epoch', {{finished_at}}) AS finished,
           left({{kind}}::text, 200) AS kind, left({{tenant}}::text, 200) AS tenant, left({{worker}}::text, 200) AS worker,
           left({{error}}::text, 500) AS error, left({{held_by}}::text, 200) AS held_by, {{priority}} AS priority,
           left({{lineage}}::text, 200) AS lineage
    FROM {{jobs}} {{document_join}}
    WHERE {{where}}
    LIMIT {{limit}}
) found
