(SELECT {{enqueued_at}} AS enqueued FROM {{jobs}}
 WHERE {{rows}} AND {{enqueued_at}} < to_timestamp(:before) AND {{enqueued_at}} > '-infinity'
 ORDER BY 1 DESC OFFSET :rows LIMIT 1)
