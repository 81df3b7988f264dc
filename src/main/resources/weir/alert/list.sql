SELECT id, signal, raised, sentence, ended, cleared FROM alerts ORDER BY ended IS NULL DESC, raised DESC, id DESC
