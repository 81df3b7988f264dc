-- Locks the pages that change, without waiting. Their jobs are locked already, which is the order that workers keep.
SELECT {{row}}
FROM {{table}}
JOIN {{jobs}} ON {{key}} = {{job}}
WHERE {{job}} = ANY (CAST(:keys AS {{job_type}}[])) AND {{changing}}
ORDER BY {{page}}
FOR UPDATE OF {{alias}} SKIP LOCKED
