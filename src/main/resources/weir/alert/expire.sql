DELETE FROM alerts
WHERE ended IS NOT NULL AND (ended < ? OR id <= (SELECT id FROM alerts ORDER BY id DESC LIMIT 1 OFFSET ?))
