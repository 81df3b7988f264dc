SELECT id, signal, place, raised, seen, sentence, ended, cleared, told FROM alerts WHERE {{of_queue}}
ORDER BY ended IS NULL DESC, raised DESC, id DESC
