-- Of the Weirs that try this, it changes a row for only one.
UPDATE alerts SET told = :stage WHERE id = :id AND told < :stage
