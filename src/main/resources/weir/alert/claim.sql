UPDATE alerts SET told = ? WHERE id = ? AND told < ?
