UPDATE alerts SET ended = :at, cleared = :cleared WHERE id = :id AND ended IS NULL
