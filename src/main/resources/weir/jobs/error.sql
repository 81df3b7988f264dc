coalesce(nullif({{own}}, ''), CASE WHEN {{stopped}} THEN (
    SELECT left({{page_error}}::text, {{characters}})
    FROM {{pages}}
    WHERE {{page_job}} = {{key}} AND {{page_failed}}
    ORDER BY {{page}}
    LIMIT 1) END)
