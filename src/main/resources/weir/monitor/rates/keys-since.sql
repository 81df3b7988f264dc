SELECT (SELECT count(*) FROM {{jobs}} WHERE {{key}} > :after) AS rows,
       (SELECT max({{key}}) FROM {{table}}) AS last_key
