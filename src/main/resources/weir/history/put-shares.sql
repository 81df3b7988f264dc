INSERT INTO {{table}} ({{queue_column}} dimension, start, data) VALUES ({{queue_value}} :dimension, :start, :data)
ON CONFLICT ({{queue_column}} dimension, start) DO UPDATE SET data = excluded.data
