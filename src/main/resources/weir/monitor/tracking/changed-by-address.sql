-- Looks at rows by their addresses, a list at a time, and uses no index. A list whose stamps add up as expected has not
-- changed. For the others it gives the stamps that are there now.
SELECT list.number, found.stamps
FROM unnest(:numbers, :relations, :addresses, :sums) AS list (number, relation, addresses, expected), LATERAL (
    SELECT array_agg(stamp) AS stamps, sum(stamp) AS total
    FROM (SELECT {{stamp}} AS stamp FROM {{jobs}} WHERE j.ctid = ANY (list.addresses::tid[]) AND {{in_relation}} OFFSET 0) job
) found
WHERE found.total IS DISTINCT FROM list.expected
