-- The rows as they were previewed. An undo adds the values that it restores, from old-values.sql.
unnest(CAST(:jobs AS text[]), CAST(:pages AS bigint[]), CAST(:versions AS xid[]),
            CAST(:states AS text[]), CAST(:attempts AS bigint[]), CAST(:leases AS timestamptz[]){{old_arrays}})
     AS seen (job, page, version, state, attempt, lease{{old_names}})
