SELECT floor(date_part('epoch', min({{enqueued_at}})))::bigint
FROM {{jobs}} WHERE {{rows}} AND {{enqueued_at}} > '-infinity' AND {{enqueued_at}} < now()
