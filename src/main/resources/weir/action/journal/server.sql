-- Whether this server can be written to, and what tells it from another.
-- Not now(), which may be earlier than a claim that this transaction sees.
SELECT to_json(clock_timestamp()) #>> '{}' AS now,
       current_user AS role,
       current_database() AS database,
       pg_postmaster_start_time()::text AS started,
       {{oids}} AS oids,
       pg_is_in_recovery() AS standby,
       current_setting('default_transaction_read_only')::boolean AS read_only,
       -- A statement that so much as names a withheld function is refused. ts_stat takes its query as text.
       CASE WHEN has_function_privilege('pg_control_system()', 'EXECUTE')
            THEN (SELECT word FROM ts_stat('SELECT system_identifier::text::tsvector FROM pg_control_system()')) END AS cluster,
       to_regclass(:audit) IS NOT NULL AS audited,
       EXISTS (WITH RECURSIVE tree (oid) AS (
                   SELECT to_regclass(name)::oid FROM unnest(CAST(:tables AS text[])) AS name
                   UNION ALL
                   SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = tree.oid)
               SELECT FROM tree JOIN pg_trigger ON tgrelid = tree.oid WHERE NOT tgisinternal) AS triggers
