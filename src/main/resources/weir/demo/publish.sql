UPDATE outbox
SET published_at = clock_timestamp()
WHERE id = ANY (ARRAY(
    SELECT id FROM outbox WHERE published_at IS NULL ORDER BY created_at LIMIT 500 FOR UPDATE SKIP LOCKED))
