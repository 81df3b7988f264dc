DELETE FROM {{table}} WHERE {{of_queue}} AND start < :before
