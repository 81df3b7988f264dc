(SELECT {{place}} WHERE EXISTS (SELECT FROM {{jobs}} {{document_join}} WHERE {{where}}))
