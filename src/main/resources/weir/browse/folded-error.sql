-- The first line, with # for each URL, file name and word that holds a digit.
btrim(regexp_replace(
    split_part(btrim(coalesce({{error}}, ''), chr(9) || chr(10) || chr(13) || ' '), chr(10), 1),
    '[a-z0-9]+://[^ ]+|[[:alnum:]_./-]+[.](pdf|docx?|xlsx?|pptx?|tiff?|png|jpe?g|zip|csv)|[[:alnum:]_-]*[0-9]([[:alnum:]_-]|[.,:+][0-9])*',
    '#', 'gi'), chr(13) || ' ')
