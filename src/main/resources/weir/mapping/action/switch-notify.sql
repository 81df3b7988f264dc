SELECT count(pg_notify(({{channel}})::text, ({{payload}})::text)) WHERE ({{when}}) AND CAST(:queue AS text) IS NOT NULL
