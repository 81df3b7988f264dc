SELECT position
FROM unnest(CAST(:values AS text[]), CAST(:keys AS text[])) WITH ORDINALITY AS job (value, key, position)
ORDER BY {{order}}
LIMIT :limit
