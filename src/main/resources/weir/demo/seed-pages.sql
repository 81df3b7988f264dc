INSERT INTO parse_pages
SELECT job, n,
       CASE WHEN n <= pages_done THEN 'done' WHEN failed THEN 'failed'
            WHEN state = 'cancelled' THEN 'cancelled' ELSE 'queued' END,
       CAST(n <= pages_done OR failed AS int),
       CASE WHEN failed THEN error END
FROM past, generate_series(1, pages) n, LATERAL (SELECT state = 'partial' AND n = pages_done + 1 AS failed) page;

ALTER TABLE parse_pages ADD PRIMARY KEY (job_id, page_no);
ANALYZE parse_pages
