UPDATE alerts SET seen = ? WHERE id = ? AND ended IS NULL
