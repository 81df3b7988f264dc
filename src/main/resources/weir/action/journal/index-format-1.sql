-- began is in epoch microseconds, and entry is a JournalEntry as JSON.
CREATE TABLE actions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    began INTEGER NOT NULL,
    part INTEGER NOT NULL,
    entry TEXT NOT NULL
);
CREATE INDEX actions_by_time ON actions (began);

-- The hashes of the ids and file names that each action changed. Small actions share part 0, where one look-up finds
-- them all. A bulk action has a part of its own, so that its rows are appended and not scattered over the whole table.
CREATE TABLE changed (part INTEGER, hash INTEGER, action INTEGER, PRIMARY KEY (part, hash, action)) WITHOUT ROWID;
CREATE INDEX actions_by_part ON actions (part);

-- How long an older Weir's index.jsonl was when it was last imported.
CREATE TABLE imported (bytes INTEGER NOT NULL);
INSERT INTO imported VALUES (0);
