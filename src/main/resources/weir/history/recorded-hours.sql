SELECT start FROM by_hour WHERE {{of_queue}} AND start >= :from
UNION SELECT start FROM shares_by_hour WHERE {{of_queue}} AND start >= :from
UNION SELECT seen / 3600 * 3600 FROM findings WHERE {{of_queue}} AND seen >= :from
ORDER BY 1
