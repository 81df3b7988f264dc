SELECT DISTINCT {{column}}::text FROM {{table}} WHERE {{column}} IS NOT NULL AND {{where}}
