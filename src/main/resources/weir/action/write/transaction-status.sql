-- A standby may not have heard of the commit yet, so its word does not count.
SELECT CASE WHEN pg_is_in_recovery() THEN 'in progress'
            ELSE coalesce(pg_xact_status(CAST(:transaction AS xid8)), 'forgotten') END
