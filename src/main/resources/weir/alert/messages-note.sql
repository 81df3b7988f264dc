INSERT OR REPLACE INTO told (receiver, key, subject, signal, place, raised, sentence, open, touched)
VALUES (:receiver, :key, :subject, :signal, :place, :raised, :sentence, :open, :now)
