-- An alert that no Weir has confirmed lately ended when it was last seen. The clock may also have gone back.
UPDATE alerts SET ended = seen WHERE {{of_queue}} AND ended IS NULL AND abs(:now - seen) > :patience
