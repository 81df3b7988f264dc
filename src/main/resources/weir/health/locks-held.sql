-- The locks granted on the queue's tables, the strongest first.
WITH locks AS MATERIALIZED (
    SELECT * FROM pg_locks WHERE granted
)
SELECT l.pid,
       prepared.gid,
       l.relation::bigint AS oid,
       modes.name AS mode,
       modes.strength >= 5 AS bars_writes
FROM locks l
JOIN (VALUES (1, 'AccessShareLock', 'ACCESS SHARE'),
             (2, 'RowShareLock', 'ROW SHARE'),
             (3, 'RowExclusiveLock', 'ROW EXCLUSIVE'),
             (4, 'ShareUpdateExclusiveLock', 'SHARE UPDATE EXCLUSIVE'),
             (5, 'ShareLock', 'SHARE'),
             (6, 'ShareRowExclusiveLock', 'SHARE ROW EXCLUSIVE'),
             (7, 'ExclusiveLock', 'EXCLUSIVE'),
             (8, 'AccessExclusiveLock', 'ACCESS EXCLUSIVE')) AS modes (strength, mode, name) ON modes.mode = l.mode
-- A prepared transaction has no pid. Its lock on its own id tells which one it is.
LEFT JOIN (locks id JOIN pg_prepared_xacts prepared ON prepared.transaction = id.transactionid AND id.pid IS NULL)
       ON id.virtualtransaction = l.virtualtransaction
WHERE l.locktype = 'relation'
  AND l.relation::bigint = ANY (:tables)
  AND l.database = (SELECT oid FROM pg_database WHERE datname = current_database())
ORDER BY modes.strength DESC, array_position(:tables, l.relation::bigint)
