SELECT (SELECT coalesce(sum(pg_relation_size(oid::oid)), 0) FROM unnest(:tables) AS oid)::bigint AS bytes,
       EXISTS (SELECT FROM pg_partitioned_table p
               JOIN pg_attribute a ON a.attrelid = p.partrelid AND a.attnum = ANY (p.partattrs)
               WHERE p.partrelid::bigint = ANY (:tables) AND p.partstrat = 'l' AND a.attname = :state) AS by_state
