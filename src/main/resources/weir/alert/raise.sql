-- Ignored while the signal has an active alert in that place, which the unique index allows only one of.
INSERT INTO alerts ({{queue_column}} signal, place, raised, seen, sentence, ended, cleared, told)
VALUES ({{queue_value}} :signal, :place, :raised, :seen, substr(:sentence, 1, 700), CAST(:ended AS bigint), :cleared, :told)
ON CONFLICT DO NOTHING
