-- A number that changes when a row is written, since any write moves it, and when its timer runs out.
CASE WHEN {{timer}} > now() THEN ~hashtid(j.ctid) ELSE hashtid(j.ctid) END
