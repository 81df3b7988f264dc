SELECT count(*) AS finished, count(*) FILTER (WHERE {{failed}}) AS failed
FROM {{jobs}}
WHERE {{finished}} AND {{finished_at}} > to_timestamp({{from}}) AND {{finished_at}} <= to_timestamp({{to}})
