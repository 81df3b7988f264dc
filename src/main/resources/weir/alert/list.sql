SELECT id, signal, place, raised, sentence, ended, cleared FROM alerts ORDER BY ended IS NULL DESC, raised DESC, id DESC
