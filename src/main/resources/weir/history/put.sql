INSERT INTO {{table}} ({{queue_column}} start, data) VALUES ({{queue_value}} :start, :data)
ON CONFLICT ({{queue_column}} start) DO UPDATE SET data = excluded.data
