-- The columns that MappedSwitch.Position reads.
s.{{queue}}::text AS queue, s.{{paused_at}}::text AS paused_at, s.xmin::text::bigint AS version
