-- Acknowledgements and silences: Response explains the columns. Only a team's store knows a role.
CREATE TABLE responses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    signal TEXT,
    place TEXT,
    since INTEGER NOT NULL,
    until INTEGER NOT NULL,
    who TEXT NOT NULL,
    note TEXT NOT NULL,
    role TEXT
);
CREATE TRIGGER keep_the_newest_responses AFTER INSERT ON responses
BEGIN DELETE FROM responses WHERE id <= NEW.id - 2000; END;
