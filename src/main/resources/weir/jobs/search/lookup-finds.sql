-- Not EXISTS, for which the planner would scan the table in the hope of an early match.
SELECT {{place}} FROM {{jobs}} {{document_join}} WHERE {{where}} HAVING count(*) > 0
