package weir.health;

import java.util.List;

/** Whether the queue's rows outlast a crash. */
final class UnloggedCheck {
    private UnloggedCheck() {}

    static CheckOutcome run(PartitionGroup tables) {
        // A table can be made logged only after those that it refers to, and the tables come in that order.
        return CheckOutcome.of(
                tables.where(TableStatistics::unlogged).findings(UnloggedCheck::finding),
                "No table of the queue is unlogged.");
    }

    private static HealthFinding finding(PartitionGroup unlogged) {
        return new HealthFinding(
                Severity.CRITICAL,
                "A crash would empty " + unlogged.name(),
                "PostgreSQL empties an unlogged table after any crash, and no standby or base backup has its rows."
                        + " Accepted work would be lost without a trace.",
                List.of(HealthEvidence.text("Persistence", "unlogged"), unlogged.size()),
                new Remedy(
                        "This rewrites the table and stops the workers until it is done, so choose a quiet time.",
                        unlogged.statements("ALTER TABLE %s SET LOGGED;")));
    }
}
