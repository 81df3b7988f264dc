-- It changes when the alerts, responses or rules do, and once a minute while an alert is active.
SELECT concat_ws(' ', count(*), sum(raised + coalesce(ended, 0) + cleared + told + seen / 60),
                 (SELECT max(id) FROM responses WHERE {{of_queue}}), (SELECT max(id) FROM rules WHERE {{of_queue}}))
FROM alerts WHERE {{of_queue}}
