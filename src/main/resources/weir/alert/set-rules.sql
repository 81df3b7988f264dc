INSERT INTO rules ({{queue_column}} data) VALUES ({{queue_value}} :data)
