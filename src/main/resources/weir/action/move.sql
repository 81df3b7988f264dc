-- Changes jobs or pages. The previewed version, state, attempt and lease are tested on the very row that is updated:
-- PostgreSQL repeats such a test if the row has changed under the statement, but not one in a subquery.
-- The old_ columns are what an undo restores, and are otherwise null.
UPDATE {{table}}
SET {{assignments}}
FROM unnest(CAST(:jobs AS {{job_type}}[]), CAST(:pages AS bigint[]), CAST(:versions AS xid[]),
            CAST(:states AS text[]), CAST(:attempts AS bigint[]), CAST(:leases AS timestamptz[]),
            CAST(:old_states AS text[]), CAST(:old_limits AS bigint[]), CAST(:old_leases AS timestamptz[]),
            CAST(:old_ready_times AS timestamptz[]), CAST(:old_finish_times AS timestamptz[]))
     AS seen (job, page, version, state, attempt, lease,
              old_state, old_limit, old_lease, old_ready_at, old_finished_at)
WHERE {{job}} = seen.job
  AND {{page}} = seen.page
  AND ({{version}} = seen.version) IS TRUE
  AND {{state}}::text IS NOT DISTINCT FROM seen.state
  AND {{attempt}} IS NOT DISTINCT FROM seen.attempt
  AND {{lease_expires}} IS NOT DISTINCT FROM seen.lease
RETURNING {{row}}
