-- The rows as they were previewed. Some moves add the values that they write, from old-values.sql or new-values.sql.
unnest(CAST(:jobs AS text[]), CAST(:pages AS bigint[]), CAST(:versions AS xid[]),
            CAST(:states AS text[]), CAST(:attempts AS bigint[]), CAST(:leases AS timestamptz[]){{more_arrays}})
     AS seen (job, page, version, state, attempt, lease{{more_names}})
