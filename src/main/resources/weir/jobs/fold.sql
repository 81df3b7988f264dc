-- OFFSET keeps the planner from folding each error twice.
SELECT key, folded, {{digest}} AS digest
FROM (SELECT {{key}} AS key, {{folded}} AS folded FROM {{rows}} OFFSET 0) errors
