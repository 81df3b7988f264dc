-- Equals the sum of the fingerprints of the same rows in unfinished.sql, unless one of them has changed.
SELECT coalesce(sum({{fingerprint}}), 0) FROM {{jobs}} WHERE {{queued}} AND {{window}}
