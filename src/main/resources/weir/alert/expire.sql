DELETE FROM alerts
WHERE {{of_queue}} AND ended IS NOT NULL
  AND (ended < :before OR id NOT IN (SELECT id FROM alerts WHERE {{of_queue}} ORDER BY raised DESC, id DESC LIMIT :most))
