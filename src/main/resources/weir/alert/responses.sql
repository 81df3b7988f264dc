SELECT kind, signal, place, since, until, who, role, note FROM responses WHERE {{of_queue}} ORDER BY id DESC LIMIT :most
