-- An action's last batch, with the transaction that wrote the row and the one that the row says did.
-- Format 1 names it only as the version of a job that it left in place.
SELECT xmin::text::bigint AS written_by,
       coalesce(changes ->> 'transaction', nullif(changes -> 0 ->> 'after_version', '0'))::bigint AS transaction
FROM {{audit}}
WHERE action_id = :id AND batch = (SELECT max(batch) FROM {{audit}} WHERE action_id = :id)
