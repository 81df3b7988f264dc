DELETE FROM findings
WHERE {{of_queue}}
  AND (seen < :before OR seen < (SELECT seen FROM findings WHERE {{of_queue}} ORDER BY seen DESC LIMIT 1 OFFSET :most))
