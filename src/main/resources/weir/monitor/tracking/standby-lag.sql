-- Without pg_read_all_stats the receiver's row is there, but its times are null.
SELECT pg_last_wal_receive_lsn()::text AS received,
       coalesce(pg_last_wal_receive_lsn() <= pg_last_wal_replay_lsn(), false) AS all_replayed,
       EXISTS (SELECT FROM pg_stat_wal_receiver) AS receiving,
       (SELECT date_part('epoch', last_msg_receipt_time) FROM pg_stat_wal_receiver) AS last_message_at,
       date_part('epoch', pg_last_xact_replay_timestamp()) AS last_commit_at,
       date_part('epoch', current_setting('wal_receiver_timeout')::interval) AS timeout_seconds
