-- The newest actions that changed one of the ids or mention the text. Action ids sort by time.
WITH found AS (
    (SELECT DISTINCT action_id FROM {{audit}}
     WHERE queue = :queue
       AND strpos(lower(concat_ws(' ', action_id, who, role, action, target, reason, undoes,
                                  array_to_string(names[1 : cardinality(names) - (format > 1)::int], ' '))), lower(CAST(:text AS text))) > 0
     ORDER BY action_id DESC LIMIT :limit)
    UNION
    SELECT action_id FROM {{audit}} WHERE queue = :queue AND ids && CAST(:ids AS text[])
    ORDER BY action_id DESC LIMIT :limit
)
SELECT action_id, format, began_at, who, role, action, target, reason, undoes, previewed, names,
       sum(jobs) AS jobs, sum(pages) AS pages
FROM found JOIN {{audit}} USING (action_id)
GROUP BY action_id, format, began_at, who, role, action, target, reason, undoes, previewed, names
