-- The last replayed commit may be old just because the primary is idle. Having replayed all that was received
-- means being current only while something is still receiving.
SELECT CASE WHEN pg_last_wal_receive_lsn() <= pg_last_wal_replay_lsn() AND EXISTS (SELECT FROM pg_stat_wal_receiver)
            THEN 0
            WHEN pg_last_xact_replay_timestamp() IS NOT NULL
            THEN greatest(0.001, date_part('epoch', now() - pg_last_xact_replay_timestamp()))
       END
