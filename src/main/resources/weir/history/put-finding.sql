INSERT INTO findings ({{queue_column}} key, since, seen, data) VALUES ({{queue_value}} :key, :since, :seen, :data)
ON CONFLICT ({{queue_column}} key, since) DO UPDATE SET seen = excluded.seen, data = excluded.data
