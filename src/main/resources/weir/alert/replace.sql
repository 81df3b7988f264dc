UPDATE alerts
SET raised = :raised, seen = :seen, sentence = :sentence, ended = CAST(:ended AS bigint), cleared = :cleared, told = :told
WHERE id = :id
