SELECT {{key}}, {{enqueued_at}} FROM {{jobs}} {{document_join}} WHERE {{where}}
