DELETE FROM findings WHERE {{of_queue}} AND key = :key AND since = :since
