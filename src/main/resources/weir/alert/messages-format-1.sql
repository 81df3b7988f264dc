-- A receiver is a hash of a route's URL and key. written, due and touched are epoch milliseconds by this computer's clock.
CREATE TABLE unsent (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    receiver TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    written INTEGER NOT NULL,
    due INTEGER NOT NULL DEFAULT 0,
    tries INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unsent_in_order ON unsent (receiver, id);
-- What a receiver was last told under each key. A closed row stays a while, so that a slower Weir does not raise it again.
CREATE TABLE told (
    receiver TEXT NOT NULL,
    key TEXT NOT NULL,
    subject TEXT NOT NULL,
    signal TEXT NOT NULL,
    place TEXT NOT NULL,
    raised INTEGER NOT NULL,
    sentence TEXT NOT NULL,
    open INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    PRIMARY KEY (receiver, key)
);
