SELECT start, data FROM {{table}} WHERE dimension = :dimension AND start >= :from AND start < :to ORDER BY start
