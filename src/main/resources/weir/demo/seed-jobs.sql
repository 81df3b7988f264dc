-- Everything with a timestamp comes last, to keep the pause between the past and the live workers short.
INSERT INTO parse_jobs
SELECT job, document, state, attempt,
       CASE WHEN state = 'running' THEN now() + make_interval(secs => started + {{lease}}) END,
       now() + make_interval(secs => enqueued),
       now() + make_interval(secs => started),
       now() + make_interval(secs => finished),
       worker, error, queue, kind, urgency,
       now() + make_interval(secs => enqueued)
FROM past;

INSERT INTO outbox (job_id, created_at, published_at)
SELECT job, now() + make_interval(secs => enqueued),
       CASE WHEN published < 0 THEN now() + make_interval(secs => published) END
FROM past, LATERAL (SELECT ceil(enqueued / {{dispatch}}) * {{dispatch}} AS published) next_round;

ALTER TABLE parse_jobs ADD PRIMARY KEY (id);
CREATE INDEX ON parse_jobs (state, enqueued_at);
CREATE INDEX ON parse_jobs (queue, urgency DESC, enqueued_at) WHERE state = 'queued';
CREATE INDEX ON parse_jobs (document_id);
CREATE INDEX ON parse_jobs (finished_at);

ALTER TABLE parse_pages ADD FOREIGN KEY (job_id) REFERENCES parse_jobs;

ALTER TABLE outbox ADD PRIMARY KEY (id), ADD FOREIGN KEY (job_id) REFERENCES parse_jobs;
CREATE INDEX ON outbox (created_at) WHERE published_at IS NULL;
CREATE INDEX ON outbox (published_at);
CREATE INDEX ON outbox (job_id);

ANALYZE parse_jobs, outbox
