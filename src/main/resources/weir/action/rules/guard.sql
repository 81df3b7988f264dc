-- The previewed version, state, attempt and lease are tested on the very row that is changed: PostgreSQL repeats
-- such a test if the row has changed under the statement, but not one in a subquery.
{{is_seen}}
  AND ({{version}} = seen.version) IS TRUE
  AND {{state}}::text IS NOT DISTINCT FROM seen.state
  AND {{attempt}} IS NOT DISTINCT FROM seen.attempt
  AND {{lease_expires}} IS NOT DISTINCT FROM seen.lease
