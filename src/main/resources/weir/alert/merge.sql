-- An alert from another log of the same queue. One that was active there ended when it was last seen.
INSERT INTO alerts (signal, place, raised, seen, sentence, ended, cleared, told)
SELECT :signal, :place, :raised, :seen, :sentence, coalesce(:ended, :seen), :cleared, :told
WHERE NOT EXISTS (SELECT 1 FROM alerts WHERE signal = :signal AND place = :place AND raised = :raised)
