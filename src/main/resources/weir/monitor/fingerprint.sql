-- A number that changes when a row is written, since any write moves it, and when its timer runs out.
hashtid(j.ctid) # coalesce({{attempt}}, 0)::int # CASE WHEN {{timer}} > now() THEN -1 ELSE 0 END
