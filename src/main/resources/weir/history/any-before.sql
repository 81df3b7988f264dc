SELECT count(*) > 0 FROM {{jobs}} WHERE {{rows}} AND {{enqueued_at}} > '-infinity' AND {{enqueued_at}} < to_timestamp(:before)
