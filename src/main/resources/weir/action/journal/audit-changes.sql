-- One batch at a time, since a bulk action's rows would not all be read within a transaction's limit.
SELECT batch, format, changes::text AS changes
FROM {{audit}}
WHERE action_id = :id AND batch > :after
ORDER BY batch
LIMIT 1
