SELECT start, data FROM {{table}}
WHERE {{of_queue}} AND dimension = :dimension AND start >= :from AND start < :to ORDER BY start
