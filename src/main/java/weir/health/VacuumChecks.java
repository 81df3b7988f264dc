package weir.health;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.model.Format;

/**
 * Whether vacuum keeps up with the queue.
 *
 * @param busyTables the tables whose rows change with every job
 */
record VacuumChecks(ServerFacts server, PartitionGroup tables, PartitionGroup busyTables, HealthThresholds limits) {
    CheckOutcome deadRows() {
        String blind = server.onlyPrimaryKnows("how many rows are dead: a standby's counters read zero");
        if (blind != null || !server.trackCounts()) {
            return CheckOutcome.cannotSee(Objects.requireNonNullElse(
                    blind, "The server has track_counts off, so it does not count dead rows."));
        }
        PartitionGroup uncounted = busyTables.where(part -> part.countersLost() && part.rows() >= limits.rows());
        return CheckOutcome.of(
                        busyTables.where(this::isPiledUp).findings(this::pile),
                        "The server counts " + Format.counted(busyTables.sum(TableStatistics::deadRows), "dead row")
                                + " among about " + Format.count(busyTables.sum(TableStatistics::rows)) + " live ones.")
                .butCannotSee(
                        uncounted.isEmpty()
                                ? null
                                : "The counters of "
                                        + uncounted.parts().getFirst().rootName()
                                        + " were reset, as by a crash or a failover. ANALYZE counts its dead rows"
                                        + " again.");
    }

    /** A busy queue passes its threshold between any two runs of autovacuum, so it is overdue only after five naptimes. */
    private boolean isPiledUp(TableStatistics part) {
        boolean overdue = part.deadRows() > part.vacuumAt()
                && (part.vacuumedSeconds() == null || part.vacuumedSeconds() > 5 * server.naptimeSeconds());
        boolean abandoned = !part.autovacuum() || !server.autovacuum();
        return part.deadRows() >= limits.deadRows() * (overdue || abandoned ? 1 : 10);
    }

    private HealthFinding pile(PartitionGroup piled) {
        long dead = piled.sum(TableStatistics::deadRows);
        boolean running = piled.parts().stream().anyMatch(TableStatistics::beingVacuumed);
        return new HealthFinding(
                dead >= limits.deadRows() * 100 ? Severity.CRITICAL : Severity.WARNING,
                "Dead rows pile up in " + piled.name(),
                "Their index entries lie at the head of the queue, where every claim has to step over them.",
                List.of(
                        HealthEvidence.count("Dead rows", dead),
                        piled.size(),
                        HealthEvidence.count("Autovacuum starts at", piled.max(TableStatistics::vacuumAt)),
                        HealthEvidence.ago("Last vacuum", lastVacuum(piled))),
                new Remedy(
                        (running ? "A vacuum is running now; run this if the rows outlast it. " : "")
                                + "Workers carry on meanwhile. If something holds vacuum back, mend that first.",
                        piled.statements("VACUUM (ANALYZE, INDEX_CLEANUP ON) %s;")));
    }

    private static @Nullable Double lastVacuum(PartitionGroup piled) {
        return piled.parts().stream()
                .map(TableStatistics::vacuumedSeconds)
                .filter(Objects::nonNull)
                .min(Double::compare)
                .orElse(null);
    }

    CheckOutcome autovacuum() {
        List<HealthFinding> findings =
                new ArrayList<>(tables.where(part -> !part.autovacuum()).findings(VacuumChecks::switchedOff));
        String onStandby = server.onlyPrimaryKnows("its own autovacuum settings");
        if (onStandby == null) {
            if (!server.autovacuum() || !server.trackCounts()) {
                findings.add(offOnServer());
            }
            findings.addAll(busyTables
                    .where(part -> part.vacuumAt() > limits.deadRows() * 10)
                    .findings(this::startsLate));
        }
        return CheckOutcome.of(
                        findings,
                        "It is on, and starts at no more than "
                                + Format.counted(busyTables.max(TableStatistics::vacuumAt), "dead row") + ".")
                .butCannotSee(onStandby);
    }

    private static HealthFinding switchedOff(PartitionGroup off) {
        return new HealthFinding(
                Severity.WARNING,
                "Autovacuum is off for " + off.name(),
                "Unless something else vacuums it, dead rows stay for good and the queue slows with every job.",
                List.of(off.size(), HealthEvidence.text("autovacuum_enabled", "off")),
                new Remedy(
                        "Workers carry on meanwhile.", off.statements("ALTER TABLE %s RESET (autovacuum_enabled);")));
    }

    private HealthFinding offOnServer() {
        return new HealthFinding(
                Severity.CRITICAL,
                "Autovacuum is off on this server",
                "No dead row is removed and no table is analyzed, so the queue slows with every job.",
                List.of(
                        HealthEvidence.text("autovacuum", server.autovacuum() ? "on" : "off"),
                        HealthEvidence.text("track_counts", server.trackCounts() ? "on" : "off")),
                server.hosting().set("this server", "on", "autovacuum", "track_counts"));
    }

    private HealthFinding startsLate(PartitionGroup late) {
        boolean partitions =
                late.parts().getFirst().oid() != late.parts().getFirst().root();
        return new HealthFinding(
                Severity.WARNING,
                "Autovacuum starts too late on " + late.name(),
                "Its threshold grows with the settled rows, but dead index entries all gather at the head of the"
                        + " queue. Claims get slower until vacuum comes, then recover.",
                List.of(
                        HealthEvidence.count("Autovacuum starts at", late.max(TableStatistics::vacuumAt)),
                        HealthEvidence.count("Dead rows", late.sum(TableStatistics::deadRows)),
                        late.size()),
                new Remedy(
                        "This sets a fixed threshold, and keeps vacuum from skipping the indexes of a table that is"
                                + " mostly settled. Workers carry on meanwhile."
                                + (partitions ? " New partitions do not inherit it." : ""),
                        late.statements("ALTER TABLE %s SET (autovacuum_vacuum_scale_factor = 0,"
                                + " autovacuum_vacuum_threshold = " + limits.deadRows() * 5
                                + ", vacuum_index_cleanup = on);")));
    }

    CheckOutcome idAge() {
        List<HealthFinding> findings = new ArrayList<>(tables.where(part -> part.idAge() >= limits.idAge())
                .findings(old -> unfrozen(
                        old.name(),
                        old.max(TableStatistics::idAge),
                        new Remedy(
                                "Workers carry on meanwhile. If something holds vacuum back, mend that first.",
                                old.statements("VACUUM (FREEZE) %s;")))));
        if (server.oldestDatabaseAge() >= Math.max(limits.idAge(), tables.max(TableStatistics::idAge) + 1)) {
            findings.add(unfrozen(
                    "the database \"" + server.oldestDatabase() + "\"",
                    server.oldestDatabaseAge(),
                    server.hosting().freeze(server.oldestDatabase())));
        }
        return CheckOutcome.of(
                findings,
                "The oldest unfrozen id is "
                        + Format.counted(
                                Math.max(server.oldestDatabaseAge(), tables.max(TableStatistics::idAge)), "transaction")
                        + " old; writes would stop at about 2 billion.");
    }

    private HealthFinding unfrozen(String where, long age, Remedy remedy) {
        return new HealthFinding(
                age >= limits.idAge() * 3 ? Severity.CRITICAL : Severity.WARNING,
                "Freezing is overdue in " + where,
                "At an age of about 2 billion, PostgreSQL refuses every write on the server until vacuum catches up.",
                List.of(
                        HealthEvidence.count("Age in transactions", age),
                        HealthEvidence.count("Autovacuum freezes at", server.freezeMaxAge())),
                remedy);
    }
}
