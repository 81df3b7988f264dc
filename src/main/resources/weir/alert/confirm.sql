UPDATE alerts SET seen = :now WHERE id = :id AND ended IS NULL
