-- The first bytes of each row of details, which say how much of its step was watched.
SELECT start, substr(data, 1, 5) FROM {{table}}
WHERE {{of_queue}} AND dimension = :dimension AND start >= :from AND start < :to
