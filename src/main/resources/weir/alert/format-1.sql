-- Times are epoch seconds. seen is when a Weir last found the alert to hold.
-- told is 1 once a Weir has undertaken to send its raising to the webhook, and 2 for its end.
CREATE TABLE IF NOT EXISTS alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    signal TEXT NOT NULL,
    raised INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    sentence TEXT NOT NULL,
    ended INTEGER,
    cleared INTEGER NOT NULL DEFAULT 0,
    told INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX IF NOT EXISTS one_active_alert_a_signal ON alerts (signal) WHERE ended IS NULL;
