DO $$
DECLARE name text;
BEGIN
    FOREACH name IN ARRAY ARRAY['weir_reader', 'weir_operator', 'weir_recorder', 'weir_maintainer'] LOOP
        IF to_regrole(name) IS NULL THEN
            EXECUTE format('CREATE ROLE %I NOLOGIN', name);
        END IF;
    END LOOP;
END $$;

/* A reader sees everything, and changes nothing. */
GRANT USAGE ON SCHEMA weir TO weir_reader;
GRANT SELECT ON ALL TABLES IN SCHEMA weir TO weir_reader;

/* An operator also acknowledges and silences alerts, and adds its own actions to the audit. */
GRANT weir_reader TO weir_operator;
GRANT INSERT (queue, kind, signal, place, since, until, who, note) ON weir.responses TO weir_operator;
GRANT INSERT (queue, action_id, data, words, keys) ON weir.actions TO weir_operator;

/* A recorder writes history, findings and alerts. */
GRANT weir_reader TO weir_recorder;
GRANT INSERT, UPDATE ON weir.visits, weir.queues, weir.leaders, weir.marks TO weir_recorder;
GRANT INSERT, UPDATE, DELETE ON weir.by_second, weir.by_ten_seconds, weir.by_minute, weir.by_five_minutes, weir.by_hour,
    weir.shares_by_minute, weir.shares_by_hour, weir.findings, weir.alerts TO weir_recorder;

/* A maintainer does all that, sets the rules, and shares connections. Members run the SQL of its mappings unasked. */
GRANT weir_operator, weir_recorder TO weir_maintainer;
GRANT INSERT (queue, data) ON weir.rules TO weir_maintainer;
GRANT INSERT (name, data), DELETE ON weir.connections TO weir_maintainer;

/* Then give each login its role, as in: GRANT weir_operator TO some_login; */
