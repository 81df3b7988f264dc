-- Keys and indexes are added after the rows are loaded, which is several times quicker.
CREATE TABLE documents (
    id         uuid NOT NULL,
    tenant_id  text NOT NULL,
    filename   text NOT NULL,
    object_key text NOT NULL
);

CREATE TABLE parse_jobs (
    id            uuid NOT NULL,
    document_id   uuid NOT NULL,
    state         text NOT NULL CHECK (state IN ('queued', 'running', 'partial', 'done', 'failed', 'cancelled')),
    attempt       int  NOT NULL DEFAULT 0,
    lease_expires timestamptz,
    enqueued_at   timestamptz NOT NULL DEFAULT now(),
    started_at    timestamptz,
    finished_at   timestamptz,
    worker        text,
    last_error    text,
    queue         text NOT NULL,
    kind          text NOT NULL,
    urgency       int  NOT NULL DEFAULT 0,
    ready_at      timestamptz NOT NULL DEFAULT now()
) WITH (autovacuum_vacuum_scale_factor = 0.02);

CREATE TABLE parse_pages (
    job_id     uuid NOT NULL,
    page_no    int  NOT NULL,
    state      text NOT NULL CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    attempt    int  NOT NULL DEFAULT 0,
    last_error text
);

CREATE TABLE outbox (
    id           bigint GENERATED ALWAYS AS IDENTITY,
    job_id       uuid NOT NULL,
    created_at   timestamptz NOT NULL DEFAULT now(),
    published_at timestamptz
);

-- Staging for SimulatedPast. Times are in seconds from when the demo opens.
CREATE UNLOGGED TABLE past (
    job uuid, document uuid, tenant text, filename text, object_key text, pages int, enqueued float8, state text,
    attempt int, started float8, finished float8, worker text, pages_done int, error text, queue text, kind text, urgency int
)
