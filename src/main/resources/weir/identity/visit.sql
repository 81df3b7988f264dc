-- What tells this server from others. Any role may read all but the two slots, which are NULL where it may not.
SELECT CAST(:address AS text) AS address,
       CAST(:database AS text) AS database,
       current_database() AS real_database,
       CAST({{system_id}} AS text) AS system_id,
       pg_postmaster_start_time()::text AS started,
       date_part('epoch', pg_postmaster_start_time()) AS started_at,
       date_part('epoch', clock_timestamp()) AS seen_at,
       CASE WHEN inet_server_addr() IS NULL OR inet_server_addr() <<= '127.0.0.0/8' OR inet_server_addr() = '::1'
            THEN 'local' ELSE host(inet_server_addr()) END || ':' || current_setting('port') AS own_address,
       CAST({{statistics_reset}} AS text) AS statistics_reset,
       pg_is_in_recovery() AS standby,
       current_setting('server_version_num')::int / 10000 AS major_version,
       coalesce(to_regclass(:table)::oid::bigint, 0) AS table_oid
