-- A number that changes when a row is written, since any write moves it, and when its ready time or the end of its lease passes.
CASE WHEN {{due}} > now() THEN ~hashtid(j.ctid) ELSE hashtid(j.ctid) END
