-- The jobs that wait in those named queues, and how many of them come after the first revived one.
-- A job that was stuck or is hurried may be in the backlog already, and does not count.
-- With an inner join, the planner may read the table once for each named queue.
WITH front AS MATERIALIZED ({{first_revived}})
SELECT count(front.weir_queue) AS waiting,
       count(front.weir_queue) FILTER (WHERE {{is_later}}) AS overtaken,
       (SELECT count(*) FROM front) AS lines
FROM {{table}} LEFT JOIN front ON front.weir_queue = coalesce({{queue}}::text, '')
WHERE {{in_backlog}} AND NOT {{is_moved}}
