package weir.health;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.sql.Sql;

/** Finds who blocks the workers: the session at the root of each chain of lock waits, and any lock that bars all writes. */
record LockCheck(ServerFacts server, PartitionGroup tables, HealthThresholds limits) {
    /** How pg_blocking_pids names any prepared transaction. */
    private static final int PREPARED = 0;

    /**
     * A session that waits for a lock.
     *
     * @param onQueue it holds or wants a lock on one of the queue's tables
     * @param barsWrites the lock that it wants on such a table bars writes, so workers already line up behind it
     */
    public record Wait(
            int pid,
            boolean onQueue,
            boolean barsWrites,
            @Nullable Double seconds,
            List<Integer> blockers) {}

    /** The strongest lock that a session or a prepared transaction holds on one of the queue's tables. */
    public record Held(@Nullable Integer pid, @Nullable String gid, long oid, String mode, boolean barsWrites) {
        boolean by(LockHolder holder) {
            return holder.kind() == LockHolder.Kind.PREPARED
                    ? holder.name().equals(gid)
                    : pid != null && pid.equals(holder.pid());
        }
    }

    /** The tables of this database on which someone holds or awaits the lock that bars even reads. */
    static List<Long> lockedTables(Transaction transaction) {
        return transaction
                .query(Sql.load(LockCheck.class, "locked-tables"))
                .mapTo(Long.class)
                .list();
    }

    CheckOutcome run(Transaction transaction) {
        List<Held> held = tables.query(transaction, "locks-held")
                .map(ConstructorMapper.of(Held.class))
                .list();
        Map<Integer, Wait> waits = tables.query(transaction, "lock-waits")
                .map(ConstructorMapper.of(Wait.class))
                .collect(Collectors.toMap(Wait::pid, wait -> wait, (first, _) -> first));
        Map<Integer, List<Wait>> waitersByBlocker = waits.values().stream()
                .filter(Wait::onQueue)
                .flatMap(wait -> rootBlockers(wait, waits, new HashSet<>()).map(blocker -> Map.entry(blocker, wait)))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        List<HealthFinding> findings = new ArrayList<>();
        for (LockHolder holder : LockHolder.all(transaction)) {
            Held lock = held.stream().filter(any -> any.by(holder)).findFirst().orElse(null);
            Integer key = holder.kind() == LockHolder.Kind.PREPARED && lock != null
                    ? Integer.valueOf(PREPARED)
                    : holder.pid();
            List<Wait> waiters = key == null ? List.of() : waitersByBlocker.getOrDefault(key, List.of());
            // Autovacuum locks the whole table to truncate its end, but lets go as soon as anyone waits.
            boolean yields = holder.kind() == LockHolder.Kind.PROCESS && !server.standby();
            if ((lock != null && lock.barsWrites() && !yields)
                    || waiters.stream().anyMatch(this::isLong)) {
                findings.add(finding(holder, lock, waiters));
            }
        }
        boolean unexplained =
                findings.isEmpty() && waits.values().stream().anyMatch(wait -> wait.onQueue() && isLong(wait));
        return CheckOutcome.of(findings, "No session is kept waiting for a lock on the queue.")
                .butCannotSee(unexplained ? "Sessions wait for a lock, but Weir could not tell who holds it." : null)
                .butCannotSee(server.onlyPrimaryKnows("whether workers wait for locks"));
    }

    /** The sessions at the root of a chain of waits. Ending one further along the chain would free nobody. */
    private static Stream<Integer> rootBlockers(Wait wait, Map<Integer, Wait> waits, Set<Integer> visited) {
        return wait.blockers().stream().filter(visited::add).flatMap(blocker -> {
            Wait further = waits.get(blocker);
            return further == null ? Stream.of(blocker) : rootBlockers(further, waits, visited);
        });
    }

    private boolean isLong(Wait wait) {
        return wait.seconds() == null || wait.seconds() >= limits.lockWaitSeconds();
    }

    private HealthFinding finding(LockHolder holder, @Nullable Held lock, List<Wait> waiters) {
        List<HealthEvidence> evidence = new ArrayList<>();
        String table = "the queue";
        if (lock != null) {
            table = tables.parts().stream()
                    .filter(part -> part.oid() == lock.oid())
                    .findFirst()
                    .orElseThrow()
                    .name();
            evidence.add(HealthEvidence.text("Holds", lock.mode()));
        }
        evidence.add(HealthEvidence.count("Sessions waiting", waiters.size()));
        if (!waiters.isEmpty()) {
            evidence.add(HealthEvidence.time(
                    "Longest wait",
                    waiters.stream()
                            .map(Wait::seconds)
                            .filter(Objects::nonNull)
                            .max(Double::compare)
                            .orElse(null)));
        }
        evidence.addAll(holder.evidence());
        boolean bars = lock != null && lock.barsWrites();
        boolean migration = waiters.stream().anyMatch(Wait::barsWrites);
        String waiting = migration
                ? "A session that wants the whole table, such as a migration, waits for it, and every worker has to wait behind that session."
                : "Sessions that work on the queue wait for rows or other locks that it holds.";
        return new HealthFinding(
                bars || migration ? Severity.CRITICAL : Severity.WARNING,
                holder.title() + " blocks " + table,
                bars ? "Until its transaction ends, nothing else can write to this table." : waiting,
                evidence,
                holder.remedy(server.hosting()));
    }
}
