-- Each place has alerts of its own. The place is empty for all that is watched.
ALTER TABLE alerts ADD COLUMN place TEXT NOT NULL DEFAULT '';
DROP INDEX one_active_alert_a_signal;
CREATE UNIQUE INDEX one_active_alert_a_place ON alerts (signal, place) WHERE ended IS NULL;
