-- The inner query chooses the rows and carries large values only as pointers; the outer one cuts them.
SELECT {{key_text}}                      AS job_key,
       left({{document}}::text, 1000)    AS job_document,
       left({{file_name}}::text, 300)    AS job_file_name,
       {{dimensions}},
       CASE WHEN pg_column_size({{payload}}) < 2000 THEN left({{payload}}::text, 200)
            WHEN {{payload}} IS NOT NULL THEN '…' END AS payload_start,
       {{page}}                          AS job_page,
       left({{state}}::text, 300)        AS raw_state,
       {{scheduled}}                     AS scheduled,
       {{attempt}}                       AS job_attempt,
       {{max_attempts}}                  AS job_max_attempts,
       {{enqueued_at}}                   AS job_enqueued_at,
       {{ready_at}}                      AS job_ready_at,
       {{started_at}}                    AS job_started_at,
       {{finished_at}}                   AS job_finished_at,
       {{lease_expires}}                 AS job_lease_expires,
       {{lease_expired}}                 AS lease_expired,
       {{error_start}}                   AS error_start,
       {{sort_value}}::text              AS sort_value,
       now()                             AS read_at
FROM (SELECT {{alias}}.*
      FROM {{jobs}} {{document_join}}
      WHERE {{where}}
      ORDER BY {{order}}
      LIMIT :limit) {{alias}}
{{document_join}}
ORDER BY {{order}}
