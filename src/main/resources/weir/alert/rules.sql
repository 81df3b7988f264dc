SELECT data FROM rules WHERE {{of_queue}} ORDER BY id DESC LIMIT 1
