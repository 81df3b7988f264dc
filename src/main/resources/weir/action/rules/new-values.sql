-- The rest of previewed.sql, for a move that places jobs in line.
CAST(:new_ready_times AS timestamptz[]), CAST(:new_priorities AS bigint[])
