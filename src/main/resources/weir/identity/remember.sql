INSERT INTO visits (server, name, address, database, real_database, system_id, started, started_at, seen_at,
                    own_address, statistics_reset, standby, major_version, table_oid)
VALUES (:server, :name, :address, :database, :realDatabase, :systemId, :started, :startedAt, :seenAt,
        :ownAddress, :statisticsReset, :standby, :majorVersion, :tableOid)
ON CONFLICT (address, database, started, table_oid) DO UPDATE
SET seen_at = excluded.seen_at, standby = excluded.standby,
    system_id = coalesce(excluded.system_id, visits.system_id),
    statistics_reset = coalesce(excluded.statistics_reset, visits.statistics_reset)
