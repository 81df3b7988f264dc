INSERT INTO marks ({{queue_column}} name, value) VALUES ({{queue_value}} :name, :value)
ON CONFLICT ({{queue_column}} name) DO UPDATE SET value = excluded.value
