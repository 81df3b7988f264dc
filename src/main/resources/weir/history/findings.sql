SELECT since, seen, data FROM findings WHERE {{of_queue}} AND seen >= :from AND since < :to ORDER BY since, key
