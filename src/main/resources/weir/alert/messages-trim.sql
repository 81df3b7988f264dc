DELETE FROM unsent
WHERE receiver = :receiver
  AND (written < :before OR id IN (SELECT id FROM unsent WHERE receiver = :receiver ORDER BY id DESC LIMIT -1 OFFSET :most))
