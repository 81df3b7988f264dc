-- Which server this is, and the id under which it will remember the commit.
SELECT pg_current_xact_id()::text::bigint AS transaction, pg_postmaster_start_time()::text AS started,
       {{oids}} AS oids
