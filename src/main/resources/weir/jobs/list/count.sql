SELECT count(*) FROM {{jobs}} {{document_join}} WHERE {{where}}
