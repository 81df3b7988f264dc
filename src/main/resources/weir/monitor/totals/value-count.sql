SELECT count(*) FROM {{jobs}} WHERE {{state}} = {{value}}
