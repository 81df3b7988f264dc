-- The columns that RowVersion reads.
{{job}}::text AS job, {{page}} AS page, {{version}}::text::bigint AS version,
{{state}}::text AS state, {{attempt}}::bigint AS attempt, {{max_attempts}}::bigint AS max_attempts,
{{lease_expires}}::text AS lease_expires, {{ready_at}}::text AS ready_at, {{finished_at}}::text AS finished_at
