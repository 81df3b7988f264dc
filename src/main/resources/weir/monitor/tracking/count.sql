-- Every row in some blocks. Those that Weir follows one by one are also listed.
SELECT {{queue}}::text AS queue, {{state}}::text AS state, {{attempt}} AS attempt, {{early}} AS early, count(*) AS count,
       date_part('epoch', min({{enqueued_at}})) AS oldest,
       date_part('epoch', greatest(max({{enqueued_at}}), max({{finished_at}}))) AS newest,
       array_agg(concat(j.ctid, ' ', {{stamp}}, ' ', {{key}})) FILTER (WHERE {{followed}}) AS followed
FROM {{jobs}}
WHERE {{blocks}}
GROUP BY {{groups}}
