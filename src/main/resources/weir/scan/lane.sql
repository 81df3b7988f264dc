(SELECT {{value}} AS value
 FROM {{jobs}}
 WHERE {{lane}} AND {{onward}}
 ORDER BY {{index_order}}
 LIMIT :entries)
