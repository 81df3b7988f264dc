-- Jobs as a move would leave them. The inner query has the stored columns, from which the generated ones follow.
SELECT stored.*{{generated}}
FROM (SELECT seen.job AS weir_job, {{tableoid}} AS tableoid{{stored}} FROM {{source}}) stored
