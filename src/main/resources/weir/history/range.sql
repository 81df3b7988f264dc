SELECT start, data FROM {{table}} WHERE {{of_queue}} AND start >= :from AND start < :to ORDER BY start
