-- One statement, so a document, its job, its pages and its outbox row commit together.
WITH upload AS (
    SELECT *, clock_timestamp() AS at
    FROM unnest(:jobs, :documents, :tenants, :names, :keys, :pages, :queues, :kinds, :urgencies)
        AS u (job, document, tenant, name, key, pages, queue, kind, urgency)
), document AS (
    INSERT INTO documents (id, tenant_id, filename, object_key)
    SELECT document, tenant, name, key FROM upload
), job AS (
    INSERT INTO parse_jobs (id, document_id, state, enqueued_at {{routing_columns}})
    SELECT job, document, 'queued', at {{routing_values}} FROM upload
), page AS (
    INSERT INTO parse_pages (job_id, page_no, state)
    SELECT job, generate_series(1, pages), 'queued' FROM upload
)
INSERT INTO outbox (job_id, created_at)
SELECT job, at FROM upload
