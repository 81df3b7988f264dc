-- Puts deleted rows back from the journal, which has each column as text.
INSERT INTO {{relation}} ({{columns}}) OVERRIDING SYSTEM VALUE
SELECT {{values}}
FROM unnest(CAST(:old_columns AS jsonb[])) AS seen (old_columns)
