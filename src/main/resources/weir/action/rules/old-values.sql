-- The rest of previewed.sql, for an undo.
CAST(:old_states AS text[]), CAST(:old_limits AS bigint[]), CAST(:old_leases AS timestamptz[]),
            CAST(:old_ready_times AS timestamptz[]), CAST(:old_finish_times AS timestamptz[]),
            CAST(:old_columns AS jsonb[])
