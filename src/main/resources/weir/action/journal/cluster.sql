-- Apart from server.sql, since a statement that so much as names a withheld function is refused.
SELECT system_identifier::text FROM pg_control_system()
