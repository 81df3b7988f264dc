-- One job's pages, in the order of PreviewedJob.PageCounts.
SELECT ARRAY[count(*) FILTER (WHERE {{chosen}}),
             count(*) FILTER (WHERE {{eligible}}),
             count(*) FILTER (WHERE {{changing}}),
             count(*) FILTER (WHERE {{changing}} AND {{done}}),
             count(*) FILTER (WHERE NOT {{changing}} AND {{cancelled}}),
             count(*) FILTER (WHERE NOT {{changing}} AND {{failed}}),
             count(*) FILTER (WHERE NOT {{changing}} AND {{running}}),
             count(*) FILTER (WHERE {{held}} AND {{lease_expires}} >= now())]::int[] AS counts,
       sum({{version}}::text::bigint) FILTER (WHERE {{changing}}) AS versions
FROM {{table}}
WHERE {{job}} = {{key}}
