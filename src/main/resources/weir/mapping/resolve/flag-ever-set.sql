-- The oldest rows tell of a consumer that has stopped, and the newest of one that has just begun.
SELECT {{kind}}::text WHERE EXISTS (
    SELECT
    FROM ((SELECT {{flag}} AS flag FROM {{table}} j WHERE {{of_kind}} ORDER BY {{key}} LIMIT 1000)
          UNION ALL
          (SELECT {{flag}} FROM {{table}} j WHERE {{of_kind}} ORDER BY {{key}} DESC LIMIT 1000)) ends
    WHERE flag)
