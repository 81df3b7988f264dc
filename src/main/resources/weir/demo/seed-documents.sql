INSERT INTO documents SELECT document, tenant, filename, object_key FROM past;

INSERT INTO parse_pages
SELECT job, n,
       CASE WHEN n <= pages_done THEN 'done' WHEN failed THEN 'failed'
            WHEN state = 'cancelled' THEN 'cancelled' ELSE 'queued' END,
       CAST(n <= pages_done OR failed AS int),
       CASE WHEN failed THEN error END
FROM past, generate_series(1, pages) n, LATERAL (SELECT state = 'partial' AND n = pages_done + 1 AS failed) page;

ALTER TABLE documents ADD PRIMARY KEY (id);
ALTER TABLE parse_pages ADD PRIMARY KEY (job_id, page_no);
CREATE INDEX ON documents (tenant_id);

-- Search by a file name in any letter case, and by any part of one.
CREATE INDEX documents_filename_prefix ON documents (lower(filename) text_pattern_ops);
CREATE EXTENSION pg_trgm;
CREATE INDEX documents_filename_trigrams ON documents USING gin (filename gin_trgm_ops);

ANALYZE documents (id, tenant_id, filename), parse_pages
