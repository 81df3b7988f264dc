-- A row for each run of a server that was seen at an address. ServerVisit explains the columns from address on.
-- Rows with the same server are one database on one server. The first of them names its queues' files.
-- name is the address, with a suffix if the address had led to another server before.
CREATE TABLE visits (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    name TEXT NOT NULL,
    address TEXT NOT NULL,
    database TEXT NOT NULL,
    real_database TEXT NOT NULL,
    system_id TEXT,
    started TEXT NOT NULL,
    started_at REAL NOT NULL,
    seen_at REAL NOT NULL,
    own_address TEXT NOT NULL,
    statistics_reset TEXT,
    standby INTEGER NOT NULL,
    major_version INTEGER NOT NULL,
    table_oid INTEGER NOT NULL,
    UNIQUE (address, database, started, table_oid)
);
