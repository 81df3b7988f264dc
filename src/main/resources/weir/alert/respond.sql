INSERT INTO responses ({{queue_column}} kind, signal, place, since, until, who, note)
VALUES ({{queue_value}} :kind, CAST(:signal AS text), CAST(:place AS text), :since, :until, :who, :note)
