UPDATE alerts SET ended = ?, cleared = ? WHERE id = ? AND ended IS NULL
