REPLACE INTO {{table}} (start, data) VALUES (?, ?)
