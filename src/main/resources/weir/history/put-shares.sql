INSERT INTO {{table}} (dimension, start, data) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data
