DELETE FROM alerts
WHERE ended IS NOT NULL AND (ended < :before OR id IN (SELECT id FROM alerts ORDER BY raised DESC, id DESC LIMIT -1 OFFSET :most))
