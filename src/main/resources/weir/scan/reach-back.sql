-- The second in which the last of the next so many index entries lies. No row if there are fewer entries than that.
SELECT floor(date_part('epoch', value))::bigint
FROM (SELECT value FROM ({{lanes}}) lanes ORDER BY value DESC OFFSET :entries - 1 LIMIT 1) last
