-- The first line, with # for each URL, file name and word that holds a digit. Status and error codes stay, since they
-- tell what is worth retrying: the line is cut around each, and only the parts between them are folded.
-- One pattern that captures the codes would do, but takes four times as long.
(SELECT btrim(coalesce(string_agg(
            CASE WHEN place % 2 = 0 THEN part ELSE regexp_replace(part,
                '[a-z0-9]+://[^ ]+'
                || '|[[:alnum:]_./-]+[.](pdf|docx?|xlsx?|pptx?|tiff?|png|jpe?g|zip|csv)'
                || '|[[:alnum:]_-]*[0-9]([[:alnum:]_-]|[.,:+][0-9])*',
                '#', 'gi') END,
            '' ORDER BY place), ''), chr(13) || ' ')
 FROM unnest(string_to_array(regexp_replace(
          split_part(btrim({{error}}, chr(9) || chr(10) || chr(13) || ' '), chr(10), 1),
          -- Not within a URL, a path or an id.
          '(^|[ ({",:[])('
          -- HTTP 404, HTTP/1.1 503, HTTPError: 429
          || '[a-z.]*http(/[0-9.]+| ?(status)?error| ?exception)?[ :=(_-]{0,3}[1-5][0-9][0-9]'
          -- status=502, exit code 137, Errno 111, SQLSTATE[40P01]
          || '|((status|error|exit|response|return)?_?code|(http_?)?status|errno|signal|sqlstate)[ :="(#[]{0,4}-?[a-z]{0,2}[0-9][0-9a-z]{0,4}'
          -- Error 1062, ORA-00942
          || '|(error |ora-)[0-9]{3,5}'
          -- returned 503, error: 404; but not "returned 500 rows"
          || '|(error:|returned|answered|responded|responded with|failed with|got|received) [45][0-9][0-9](?! [a-z]+s[[:>:]])'
          -- 502 Bad Gateway; but not "page 404 not found"
          || '|(?<!page |line |job |id )[45][0-9][0-9] (bad|unauthorized|forbidden|not|method|request|conflict|gone'
          || '|payload|unsupported|unprocessable|too|internal|service|gateway|client|server|error)'
          || ')(?![[:alnum:]_]|[.,:+-][0-9])',
          chr(10) || chr(92) || '&' || chr(10), 'gi'), chr(10))) WITH ORDINALITY AS parts (part, place))
