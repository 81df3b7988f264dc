-- A recorder takes a queue that nobody leads, or whose leader cannot read it while this one can.
INSERT INTO leaders AS held (queue, recorder, computer, seen, read)
SELECT DISTINCT ON (queue) queue, recorder, :computer, now(), CASE WHEN reads THEN now() END
FROM unnest(:queues, :recorders, :reads) AS candidate (queue, recorder, reads)
WHERE queue IN (SELECT id FROM queues)
ORDER BY queue, recorder
ON CONFLICT (queue) DO UPDATE
SET recorder = excluded.recorder, computer = excluded.computer, seen = now(),
    read = coalesce(excluded.read, CASE WHEN held.recorder = excluded.recorder THEN held.read END)
WHERE held.recorder = excluded.recorder
   OR held.seen <= now() - make_interval(secs => :lease)
   OR (excluded.read IS NOT NULL AND coalesce(held.read, '-infinity') <= now() - make_interval(secs => :lease))
