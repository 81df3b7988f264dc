UPDATE alerts SET ended = seen WHERE ended IS NULL AND abs(? - seen) > ?
