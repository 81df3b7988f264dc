ALTER TABLE parse_jobs ADD FOREIGN KEY (document_id) REFERENCES documents;
DROP TABLE past;

-- Otherwise these rows reach the table's counters after the watching has begun, and look like uncounted jobs.
SELECT pg_stat_force_next_flush()
