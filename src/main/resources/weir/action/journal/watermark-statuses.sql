-- How those transactions ended. Asking about one that lies in the future would be an error.
SELECT CASE WHEN id < pg_snapshot_xmax(pg_current_snapshot())::text::bigint
            THEN coalesce(pg_xact_status(id::text::xid8), 'forgotten') ELSE 'future' END
FROM unnest(CAST(:ids AS bigint[])) AS id
