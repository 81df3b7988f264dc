-- Ignored while the signal has an active alert in that place, which the unique index allows only one of.
INSERT OR IGNORE INTO alerts (signal, place, raised, seen, sentence) VALUES (:signal, :place, :at, :at, substr(:sentence, 1, 700))
