package weir.health;

import java.util.ArrayList;
import java.util.List;
import weir.db.Transaction;
import weir.model.Format;

/** Names whatever keeps vacuum from removing the queue's dead rows. */
record VacuumBlockerCheck(ServerFacts server, PartitionGroup tables, HealthThresholds limits) {
    private static final int MAX_NAMED = 5;

    CheckOutcome run(Transaction transaction) {
        String onStandby = server.onlyPrimaryKnows("what holds its vacuum back");
        if (onStandby != null) {
            return CheckOutcome.cannotSee(onStandby);
        }
        List<LockHolder> holders = LockHolder.all(transaction).stream()
                .filter(holder -> holder.heldIds() > 0)
                // Its transaction ended while the server was being asked.
                .filter(holder -> holder.kind() != LockHolder.Kind.SESSION || holder.transaction() != null)
                .toList();
        List<LockHolder> harmful = holders.stream().filter(this::harms).toList();
        String oldest = holders.stream()
                .filter(holder -> !holder.inherited() && holder.kind() != LockHolder.Kind.PROCESS)
                .findFirst()
                .map(holder -> " " + holder.title() + " reaches furthest back, by "
                        + Format.counted(holder.heldIds(), "transaction") + ".")
                .orElse("");
        return CheckOutcome.of(
                        harmful.stream()
                                .limit(MAX_NAMED)
                                .map(holder -> finding(holder, harmful.size()))
                                .toList(),
                        "No old transaction, slot or standby keeps dead rows." + oldest)
                .butCannotSee(
                        server.seesSessions()
                                ? null
                                : "The role " + server.role() + " cannot see how long other roles' transactions"
                                        + " have been open, only how far back they reach." + oldest);
    }

    private boolean harms(LockHolder holder) {
        boolean piled = tables.sum(TableStatistics::deadRows) >= limits.deadRows();
        Double seconds = holder.openSeconds();
        if (seconds != null) {
            // A session that idles while dead rows pile up was probably forgotten, so it is reported sooner.
            boolean forgotten = !"active".equals(holder.state())
                    && !holder.inherited()
                    && (piled || holder.heldIds() >= limits.heldIds());
            return seconds >= limits.openSeconds() / (forgotten ? 12 : 1);
        }
        // A healthy standby reports only every ten seconds, which on a busy server is many transactions.
        boolean reporting = holder.kind() != LockHolder.Kind.SESSION && holder.active();
        long usual = piled ? limits.heldIds() / 10 : limits.heldIds();
        long allowed = reporting ? limits.heldIds() * 10 : usual;
        return !holder.inherited() && holder.heldIds() >= allowed;
    }

    private HealthFinding finding(LockHolder holder, int holders) {
        long dead = tables.sum(TableStatistics::deadRows);
        List<HealthEvidence> evidence = new ArrayList<>(holder.evidence());
        evidence.add(HealthEvidence.count("Age in transactions", holder.heldIds()));
        evidence.add(HealthEvidence.count("Dead rows in the queue", dead));
        if (holders > MAX_NAMED) {
            evidence.add(HealthEvidence.count("Holders in all", holders));
        }
        return new HealthFinding(
                dead >= limits.deadRows() * 10 && holder.heldIds() >= limits.heldIds()
                        ? Severity.CRITICAL
                        : Severity.WARNING,
                holder.title() + " holds vacuum back",
                "Vacuum cannot remove a row that was alive when this began. Each job leaves dead index entries at the"
                        + " head of the queue, and every claim has to step over all of them.",
                evidence,
                holder.remedy(server.hosting()));
    }
}
