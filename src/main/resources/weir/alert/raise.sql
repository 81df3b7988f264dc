-- Ignored while the signal has an active alert, which the unique index allows only one of.
INSERT OR IGNORE INTO alerts (signal, raised, seen, sentence) VALUES (:signal, :at, :at, substr(:sentence, 1, 500))
