ALTER TABLE parse_jobs ADD FOREIGN KEY (document_id) REFERENCES documents;
DROP TABLE past;

-- Otherwise these inserts reach pg_stat_user_tables after Weir has started watching, and look like jobs that it missed.
SELECT pg_stat_force_next_flush()
