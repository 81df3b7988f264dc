INSERT OR IGNORE INTO alerts (signal, raised, seen, sentence) VALUES (?, ?, ?, substr(?, 1, 500))
