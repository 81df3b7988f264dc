-- Jobs as people know them, such as "invoice-1.pdf page 34 (acme)".
SELECT {{key}}::text AS job,
       concat(coalesce(left({{file_name}}::text, 120), {{key}}::text),
              ' page ' || {{page}},
              ' (' || nullif(concat_ws(', ', {{names}}), '') || ')') AS name
FROM {{jobs}} {{document_join}}
WHERE {{wanted}}
