-- A pause that someone else has made meanwhile stands.
INSERT INTO {{table}} AS s ({{queue}}, {{columns}}) VALUES (:queue, {{values}}) ON CONFLICT DO NOTHING
RETURNING {{row}}
