DELETE FROM alerts
WHERE ended IS NOT NULL AND (ended < :before OR id <= (SELECT id FROM alerts ORDER BY id DESC LIMIT 1 OFFSET :most))
