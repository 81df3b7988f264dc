INSERT OR IGNORE INTO changed SELECT part, value, number FROM actions, json_each(:hashes) WHERE actions.id = :id
