-- Each stretch for which a finding held, from since to seen. RecordedFinding defines the key and the JSON.
CREATE TABLE findings (
    key TEXT NOT NULL, since INTEGER NOT NULL, seen INTEGER NOT NULL, data TEXT NOT NULL, PRIMARY KEY (key, since));
CREATE INDEX findings_by_end ON findings (seen);
