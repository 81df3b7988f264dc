SELECT value FROM marks WHERE {{of_queue}} AND name = :name
