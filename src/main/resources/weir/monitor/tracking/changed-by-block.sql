-- The same for jobs that lie close together, at a third of the cost. The addresses of the rows that have been waiting,
-- untouched, must add up as expected. The coalesce keeps the planner from an index on the state.
SELECT list.number, ARRAY(SELECT {{stamp}} FROM {{jobs}} WHERE {{in_blocks}} AND coalesce({{queued}}, false)) AS stamps
FROM unnest(:numbers, :firsts, :pasts, :sums) AS list (number, first, past, expected)
WHERE list.expected IS DISTINCT FROM (
    SELECT sum(hashtid(j.ctid))
    FROM {{jobs}}
    WHERE {{in_blocks}} AND j.xmax = '0'
      AND coalesce({{queued}} AND {{was_due}} AND age(j.xmin) > (SELECT age({{first_unseen}})), false)
)
