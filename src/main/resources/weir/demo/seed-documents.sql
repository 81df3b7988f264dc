INSERT INTO documents SELECT document, tenant, filename, object_key FROM past;

ALTER TABLE documents ADD PRIMARY KEY (id);
CREATE INDEX ON documents (tenant_id);

-- Search by a file name in any letter case, and by any part of one.
CREATE INDEX documents_filename_prefix ON documents (lower(filename) text_pattern_ops);
CREATE EXTENSION pg_trgm;
CREATE INDEX documents_filename_trigrams ON documents USING gin (filename gin_trgm_ops);

ANALYZE documents (id, tenant_id, filename)
