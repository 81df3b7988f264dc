DELETE FROM {{table}} WHERE {{of_queue}} AND dimension = :dimension AND start < :before
