-- A retry needs no new outbox row here, so actions only ever update jobs and pages.
CREATE ROLE {{role}} LOGIN PASSWORD {{verifier}} IN ROLE pg_monitor;
GRANT SELECT ON documents, parse_jobs, parse_pages, outbox TO {{role}};
GRANT UPDATE ON parse_jobs, parse_pages TO {{role}}
