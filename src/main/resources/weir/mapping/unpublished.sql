(({{waits}}) IS NOT TRUE AND EXISTS (
    SELECT FROM {{outbox}} WHERE {{published_at}} IS NULL AND {{job}} = CAST({{key}} AS {{job_type}})))
