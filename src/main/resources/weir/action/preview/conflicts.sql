-- The jobs that one index would cover after their move, each with a row that is in its way already.
-- Jobs that are in each other's way have one digest in a unique index, and are rivals in an exclusion constraint.
WITH entering AS MATERIALIZED (SELECT weir_job, {{keys}} FROM ({{rows}}) forecast WHERE {{covers}})
SELECT weir_job AS job,
       (SELECT min({{key}}) FROM {{table}} WHERE {{covers}} AND {{clashes}} AND {{key}} <> entering.weir_job) AS holder,
       CASE WHEN {{comparable}} THEN hashtextextended(ROW({{normal_keys}})::text, 0) END AS digest,
       ARRAY(SELECT other.weir_job FROM entering other
             WHERE {{rivals}} AND other.weir_job <> entering.weir_job LIMIT 50) AS rivals
FROM entering
