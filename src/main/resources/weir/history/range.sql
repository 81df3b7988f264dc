SELECT start, data FROM {{table}} WHERE start >= :from AND start < :to ORDER BY start
