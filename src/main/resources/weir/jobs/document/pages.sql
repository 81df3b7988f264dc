SELECT {{page}}                   AS page,
       left({{state}}::text, 300) AS state,
       {{attempt}}                AS attempt,
       left({{error}}::text, 300) AS error
FROM {{pages}}
WHERE {{where}} AND {{page}} IS NOT NULL
ORDER BY {{page}}
LIMIT :limit
